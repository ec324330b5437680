import Foundation
import Testing

enum Project {
    static let root = URL(filePath: #filePath).appending(path: "../../..").standardized
    static let isRecording = ProcessInfo.processInfo.environment["NEWSBELL_RECORD"] != nil

    static func read(_ path: String) -> String {
        (try? String(contentsOf: root.appending(path: path), encoding: .utf8)) ?? ""
    }

    /// Recording fails too, so that it cannot be left on by mistake.
    static func expect(_ path: String, toHold text: String, sourceLocation: SourceLocation = #_sourceLocation) {
        guard read(path) != text else { return }
        if isRecording { try? text.write(to: root.appending(path: path), atomically: true, encoding: .utf8) }
        let advice = isRecording ? "was recorded anew" : "differs; NEWSBELL_RECORD=1 records this instead:\n\(text)"
        Issue.record("\(path) \(advice)", sourceLocation: sourceLocation)
    }
}

/// A folder that lasts as long as this object.
final class Scratch: Sendable {
    let path: String

    /// A folder in memory is for tests that make thousands of commits, each of which would wait for the disk.
    init(inMemory: Bool = false) {
        let parent =
            inMemory && FileManager.default.isWritableFile(atPath: "/dev/shm") ? "/dev/shm/" : NSTemporaryDirectory()
        path = parent + "newsbell-" + UUID().uuidString.prefix(8)
        try? FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    subscript(name: String) -> String { path + "/" + name }

    func read(_ name: String) -> String {
        // `FileManager.contents` leaks for an empty file, which the address sanitizer would report.
        String(decoding: (try? FileHandle(forReadingAtPath: self[name])?.readToEnd()) ?? Data(), as: UTF8.self)
    }

    @discardableResult
    func write(_ name: String, _ text: String) throws -> String {
        try FileManager.default.createDirectory(
            at: URL(filePath: self[name]).deletingLastPathComponent(), withIntermediateDirectories: true)
        try text.write(toFile: self[name], atomically: true, encoding: .utf8)
        if text.hasPrefix("#!") { chmod(self[name], 0o755) }
        return self[name]
    }
}

/// Whether something that happens on real time comes true. The limit is patience, not a measurement.
func eventually(_ holds: () async throws -> Bool) async rethrows -> Bool {
    for _ in 0..<1200 {
        if try await holds() { return true }
        try? await Task.sleep(for: .milliseconds(25))
    }
    return false
}
