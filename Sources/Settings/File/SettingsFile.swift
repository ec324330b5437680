import FoundationEssentials
import NewsbellModel
import NewsbellPlatform

/// The settings file on disk.
package struct SettingsFile: Sendable {
    private static let sizeLimit: Int = 8 << 20
    private static let longestLinkChain: Int = 40
    private static let savesRemembered: Int = 10

    package let path: String
    /// A file that was named with `--config` must exist.
    private let isRequired: Bool
    /// The latest saves, as the texts before and after.
    private let history: Locked<[(before: SettingsText, after: SettingsText)]> = Locked([])

    package init(path: String, isRequired: Bool) {
        self.path = path
        self.isRequired = isRequired
    }

    /// Writes these values, and leaves the rest of the file as it is.
    package func save(_ changes: [SettingChange], table: SettingsTable) throws(UsageError) {
        // Replacing a link would cut the file loose from the user's dotfiles.
        let target = try linkChain().last ?? URL(filePath: path)
        let folder = target.deletingLastPathComponent()
        try? FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        // Without the lock, another process that read the file a moment earlier would write over this change.
        try FolderLock.holding(folder.path) { () throws(UsageError) in
            let current = try read()
            var text = current
            try text.make(changes, table: table)
            try replace(target.path, with: recording(from: current, to: text, table: table).text)
        }
    }

    /// Returns the text to write. A save that undoes the last one gives the earlier text, with each line in its old place.
    private func recording(from current: SettingsText, to edited: SettingsText, table: SettingsTable) -> SettingsText {
        history.withLock { history in
            if let last = history.last, last.after == current, last.before.hasSameSettings(as: edited, table: table) {
                return history.removeLast().before
            }
            history = (history + [(current, edited)]).suffix(Self.savesRemembered)
            return edited
        }
    }

    /// The path, followed by each target of its symbolic links. The last need not exist yet.
    func linkChain() throws(UsageError) -> [URL] {
        var file = URL(filePath: path)
        var chain: [URL] = []
        for _ in 0..<Self.longestLinkChain {
            chain.append(file)
            guard let destination = try? FileManager.default.destinationOfSymbolicLink(atPath: file.path) else {
                return chain
            }
            let folder = file.deletingLastPathComponent().path
            file = URL(filePath: destination.hasPrefix("/") ? destination : folder + "/" + destination)
        }
        throw UsageError("cannot write \(path): its links go in a circle")
    }

    /// Replaces the file atomically and keeps its permissions, since it may hold a key.
    private func replace(_ target: String, with text: String) throws(UsageError) {
        var status = stat()
        let exists = stat(target, &status) == 0
        guard !exists || access(target, W_OK) == 0 else { throw cannot("write") }
        let mode = exists ? status.st_mode & 0o777 : 0o600

        guard Descriptor.replaceFile(at: target, with: text, mode: mode) else { throw cannot("write") }
    }

    package func read() throws(UsageError) -> SettingsText {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else {
            let isAbsent = errno == ENOENT || errno == ENOTDIR
            guard isAbsent, !isRequired else { throw cannot("read") }
            return SettingsText("")
        }
        defer { close(descriptor) }
        guard let bytes = Descriptor.readToEnd(descriptor, limit: Self.sizeLimit) else { throw cannot("read") }
        guard bytes.count <= Self.sizeLimit else { throw UsageError("\(path) is over 8 MiB; is it a settings file?") }
        return SettingsText(try decode(bytes))
    }

    private func cannot(_ verb: String) -> UsageError {
        UsageError("cannot \(verb) \(path): \(Descriptor.lastError)")
    }

    /// Refuses anything but UTF-8, so that a save never rewrites a file that was misread.
    private func decode(_ bytes: [UInt8]) throws(UsageError) -> String {
        if let text = Self.text(in: bytes[...]) { return text }
        let lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
        let number = lines.prefix { Self.text(in: $0) != nil }.count + 1
        throw UsageError("\(path):\(number): this line is not UTF-8; save the file as UTF-8")
    }

    /// UTF-16 without a byte order mark can be valid UTF-8, but is full of NULs.
    private static func text(in bytes: ArraySlice<UInt8>) -> String? {
        bytes.contains(0) ? nil : String(validating: bytes, as: UTF8.self)
    }
}
