import FoundationEssentials
import NewsbellModel
import NewsbellPlatform

/// The settings file on disk.
package struct SettingsFile: Sendable {
    private static let sizeLimit: Int = 8 << 20
    private static let longestLinkChain: Int = 40

    package let path: String
    /// A file that was named with `--config` must exist.
    private let isRequired: Bool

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
        // Without the lock, a pane that read the file a moment earlier would write over this change.
        try FolderLock.holding(folder.path) { () throws(UsageError) in
            var text = try read()
            try text.make(changes, table: table)
            try replace(target.path, with: text.text)
        }
    }

    /// The path, and each that its links lead to. The last need not exist yet.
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

    /// In one step, and never readable by more people than before, since the file may hold a key.
    private func replace(_ target: String, with text: String) throws(UsageError) {
        var status = stat()
        let exists = stat(target, &status) == 0
        guard !exists || access(target, W_OK) == 0 else { throw cannot("write") }
        let mode = exists ? status.st_mode & 0o777 : 0o600

        let draft = "\(target).\(getpid())"
        let descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw cannot("write") }
        defer {
            close(descriptor)
            unlink(draft)
        }
        let isOnDisk = Descriptor.write(text, to: descriptor) && fchmod(descriptor, mode) == 0 && fsync(descriptor) == 0
        guard isOnDisk, rename(draft, target) == 0 else { throw cannot("write") }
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
        return SettingsText(Self.decoded(bytes))
    }

    private func cannot(_ verb: String) -> UsageError {
        UsageError("cannot \(verb) \(path): \(Descriptor.lastError)")
    }

    /// UTF-8, or one of the two encodings that Windows editors save in. Files in those have always loaded.
    private static func decoded(_ bytes: [UInt8]) -> String {
        let hasUTF16Mark = bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
        if hasUTF16Mark, let text = String(data: Data(bytes), encoding: .utf16) {
            return text
        }
        return String(validating: bytes, as: UTF8.self) ?? String(data: Data(bytes), encoding: .isoLatin1) ?? ""
    }
}
