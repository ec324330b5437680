import FoundationEssentials
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Reads and writes the files of the sync folder. Every call blocks, perhaps for long on a network mount.
struct FolderFiles: Sendable {
    private struct Header: Decodable {
        let version: Int
    }

    private struct Page: Decodable {
        let marks: [FolderMark]
    }

    private static let version: Int = 1
    private static let prefix: String = "newsbell-"
    private static let sizeLimit: Int = 32 << 20

    let path: String

    static func prefix(of machine: String) -> String {
        prefix + machine + "-"
    }

    static func name(ofPage page: Int, of machine: String) -> String {
        "\(prefix(of: machine))\(page).json"
    }

    /// The parent is not created, since it may be a drive that is not mounted.
    func createFolder() {
        mkdir(path, 0o777)
    }

    /// The stamp of each file by its name. Conflict copies are among them, since they may hold marks that no other has.
    func stamps() throws(Failure) -> [String: String] {
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: path) else {
            throw .refused(
                advice: access(path, F_OK) == 0
                    ? "\(path) is not a folder that can be read" : "\(path) is not there; is it mounted?")
        }
        var stamps: [String: String] = [:]
        for name in names where name.hasPrefix(Self.prefix) && name.contains(".json") {
            stamps[name] = stamp(of: name)
        }
        return stamps
    }

    /// A file that is half copied has no marks yet. Its stamp will change when the rest comes.
    func marks(in name: String) throws(Failure) -> [FolderMark] {
        guard let data = contents(of: name) else { throw cannot("read", name) }
        guard let header = try? JSONDecoder().decode(Header.self, from: data) else { return [] }
        guard header.version <= Self.version else {
            throw .refused(advice: "a newer newsbell wrote \(name.cleanedLine); upgrade to read it")
        }
        return (try? JSONDecoder().decode(Page.self, from: data))?.marks.filter(\.isWellFormed) ?? []
    }

    /// Replaces the file in one step, unless it holds these marks already. Returns its stamp.
    func write(_ marks: [FolderMark], to name: String) throws(Failure) -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        // A line for each mark keeps the differences small, for git and rsync.
        let lines = marks.compactMap { try? encoder.encode($0) }.map { String(decoding: $0, as: UTF8.self) }
        let text = "{\"version\":\(Self.version),\"marks\":[\n\(lines.joined(separator: ",\n"))\n]}\n"
        guard
            contents(of: name) == Data(text.utf8)
                || Descriptor.replaceFile(at: path + "/" + name, with: text, mode: 0o644),
            let stamp = stamp(of: name)
        else { throw cannot("write", name) }
        return stamp
    }

    /// Empty for a file that is larger than any that newsbell writes.
    private func contents(of name: String) -> Data? {
        let descriptor = open(path + "/" + name, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { return nil }
        defer { close(descriptor) }
        return Descriptor.readToEnd(descriptor, limit: Self.sizeLimit).map {
            $0.count > Self.sizeLimit ? Data() : Data($0)
        }
    }

    /// Changes whenever the file does, whatever time the copying program gives it. Nil unless this is a regular file.
    private func stamp(of name: String) -> String? {
        var status = stat()
        guard stat(path + "/" + name, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return nil }
        return "\(status.st_size) \(status.st_ctim.tv_sec) \(status.st_ctim.tv_nsec)"
    }

    private func cannot(_ verb: String, _ name: String) -> Failure {
        .refused(advice: "cannot \(verb) \(path)/\(name.cleanedLine): \(Descriptor.lastError)")
    }
}
