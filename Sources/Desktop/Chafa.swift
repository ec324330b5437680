import SystemCalls

/// Turns a picture into coloured characters, in another process, since the bytes are a stranger's.
package struct Chafa: Sendable {
    package enum Failure: Error { case notInstalled, notAPicture, tooSlow }

    private static let patience: Duration = .seconds(8)
    private static let outputLimit: Int = 2 << 20

    private let desktop: Desktop

    package init(desktop: Desktop) {
        self.desktop = desktop
    }

    /// Text with SGR colour codes, at most `columns` by `rows` cells, for a terminal with this many colours.
    package func render(_ picture: [UInt8], columns: Int, rows: Int, colors: Int) async throws(Failure) -> String {
        let arguments = [
            "chafa", "--format=symbols", "--animate=off", "--polite=on", "--optimize=0", "--threads=1",
            "--colors=\(colors >= 256 ? 240 : 8)", "--symbols=space+solid+half", "--size=\(columns)x\(rows)", "-",
        ]
        let result = await withCheckedContinuation { continuation in
            DetachedThread.start { continuation.resume(returning: run(arguments, input: picture)) }
        }
        return try result.get()
    }

    private func run(_ arguments: [String], input bytes: [UInt8]) -> Result<String, Failure> {
        guard let input = Platform.makeMemoryFile(holding: bytes) else { return .failure(.notAPicture) }
        defer { close(input) }
        guard let ends = Platform.makePipe(isBlocking: true) else { return .failure(.notAPicture) }
        defer { close(ends.reading) }
        let child = ChildProcess(
            arguments, environment: desktop.environment, attachment: .detached(input: input, output: ends.writing))
        close(ends.writing)
        guard let child else { return .failure(.notInstalled) }
        guard let output = readToEnd(ends.reading) else {
            child.kill()
            _ = child.wait()
            return .failure(.tooSlow)
        }
        return child.wait() && !output.isEmpty
            ? .success(String(decoding: output, as: UTF8.self)) : .failure(.notAPicture)
    }

    /// Nil if the end does not come in time.
    private func readToEnd(_ descriptor: Int32) -> [UInt8]? {
        let deadline = ContinuousClock.now + Self.patience
        var output: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: 16384)
        while output.count < Self.outputLimit, ContinuousClock.now < deadline {
            var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
            guard poll(&request, 1, 500) > 0 else { continue }
            let count = read(descriptor, &chunk, chunk.count)
            if count == 0 { return output }
            output += chunk.prefix(max(0, count))
        }
        return nil
    }
}
