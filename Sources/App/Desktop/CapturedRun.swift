import NewsbellPlatform

/// Runs a program and captures its output. The program is killed on timeout or cancellation.
struct CapturedRun {
    enum Result {
        case finished(output: String)
        case notInstalled
        case failed
        case aborted
    }

    private static let outputLimit: Int = 16 << 20
    private static let cancellationCheckMilliseconds: Int32 = 50

    let desktop: Desktop
    let timeout: Seconds
    var isCancelled: () -> Bool = { false }

    /// Blocks until the program exits.
    func run(_ arguments: [String], input: [UInt8] = []) -> Result {
        guard let inputFile = Platform.makeMemoryFile(holding: input) else { return .failed }
        defer { close(inputFile) }
        guard let pipe = Platform.makePipe(isBlocking: true) else { return .failed }
        defer { close(pipe.reading) }
        let attachment = ChildProcess.Attachment.detached(input: inputFile, output: pipe.writing)
        let child = ChildProcess(arguments, environment: desktop.environment, attachment: attachment)
        close(pipe.writing)
        guard let child else { return .notInstalled }

        guard let output = readToEnd(pipe.reading) else {
            child.kill()
            child.wait()
            return .aborted
        }
        return child.wait() ? .finished(output: String(decoding: output, as: UTF8.self)) : .failed
    }

    /// Returns nil on timeout, on cancellation, or if the output reaches the size limit.
    private func readToEnd(_ descriptor: Int32) -> [UInt8]? {
        let clock = SystemClock()
        let deadline = clock.now.instant + timeout
        var output: [UInt8] = []
        while output.count < Self.outputLimit, clock.now.instant < deadline, !isCancelled() {
            var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
            guard poll(&request, 1, Self.cancellationCheckMilliseconds) > 0 else { continue }
            guard let chunk = Descriptor.readAvailable(from: descriptor, limit: 16384) else { return output }
            output += chunk
        }
        return nil
    }
}
