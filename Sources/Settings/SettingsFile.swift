import Feeds
import FoundationEssentials
import SystemCalls

/// The settings file on disk.
package struct SettingsFile: Sendable {
    private static let sizeLimit: Int = 1 << 20

    package let path: String
    /// A file that was named with `--config` must exist.
    private let isRequired: Bool

    package init(path: String, isRequired: Bool) {
        self.path = path
        self.isRequired = isRequired
    }

    package func apply(to settings: inout Settings) throws(UsageError) {
        try read().apply(to: &settings, path: path)
    }

    /// Writes the preferences that differ from `previous`, and leaves the rest of the file as it is.
    package func save(_ preferences: NewsPreferences, previous: NewsPreferences) throws(UsageError) {
        var text = try read()
        if preferences.country != previous.country { text.set("country", to: preferences.country) }
        if preferences.categories != previous.categories {
            text.set("categories", to: preferences.categories.map(\.rawValue).joined(separator: ", "))
        }
        if preferences.recency != previous.recency { text.set("recency", to: preferences.recency.rawValue) }
        // Replacing a link would cut the file loose from the user's dotfiles.
        let target = URL(filePath: path).resolvingSymlinksInPath()
        do {
            try FileManager.default.createDirectory(
                at: target.deletingLastPathComponent(), withIntermediateDirectories: true)
            try Self.replace(target.path, with: text.text)
        } catch {
            throw UsageError("cannot write \(path)")
        }
    }

    /// In one step, and never readable by more people than before, since the file may hold the key.
    private static func replace(_ path: String, with text: String) throws {
        var status = stat()
        let mode = stat(path, &status) == 0 ? status.st_mode & 0o777 : 0o600
        let draft = "\(path).\(getpid())"
        let file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard file >= 0 else { throw CocoaError(.fileWriteUnknown) }
        defer { close(file) }
        guard write(file, text, text.utf8.count) == text.utf8.count, fchmod(file, mode) == 0, fsync(file) == 0,
            rename(draft, path) == 0
        else {
            unlink(draft)
            throw CocoaError(.fileWriteUnknown)
        }
    }

    private func read() throws(UsageError) -> SettingsText {
        guard let file = fopen(path, "re") else {
            if !isRequired, errno == ENOENT || errno == ENOTDIR { return SettingsText("") }
            throw unreadable
        }
        defer { fclose(file) }
        let bytes = [UInt8](unsafeUninitializedCapacity: Self.sizeLimit + 1) { buffer, count in
            // Unsafe only in leaving the buffer's unused end untouched; `count` is what was read.
            count = buffer.baseAddress.map { fread($0, 1, buffer.count, file) } ?? 0
        }
        guard ferror(file) == 0 else { throw unreadable }
        guard bytes.count <= Self.sizeLimit else { throw UsageError("\(path) is over 1 MiB; is it a settings file?") }
        return SettingsText(Self.decoded(bytes))
    }

    private var unreadable: UsageError { UsageError("cannot read \(path): \(String(cString: strerror(errno)))") }

    /// UTF-8, or what Windows editors save: UTF-16 with a byte order mark, or Latin-1.
    private static func decoded(_ bytes: [UInt8]) -> String {
        if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) {
            let (high, low) = bytes[0] == 0xFF ? (1, 0) : (0, 1)
            let units = stride(from: 2, to: bytes.count - 1, by: 2).map {
                UInt16(bytes[$0 + high]) << 8 | UInt16(bytes[$0 + low])
            }
            return String(decoding: units, as: UTF16.self)
        }
        return String(validating: bytes, as: UTF8.self) ?? String(bytes.map { Character(Unicode.Scalar($0)) })
    }
}
