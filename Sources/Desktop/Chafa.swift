import Dispatch
import Scheduling
import SystemCalls

/// Turns a picture into coloured characters. Another process does it, since the bytes are a stranger's.
package struct Chafa: Sendable {
    package enum Failure: Error { case notInstalled, notAPicture, tooSlow }

    private static let patience: Seconds = 8

    private let desktop: Desktop
    /// Serial, so that a pane that is being resized never has more than one chafa running.
    private let queue: DispatchQueue = DispatchQueue(label: "chafa")

    package init(desktop: Desktop) {
        self.desktop = desktop
    }

    /// Text with SGR colour codes, at most `columns` by `rows` cells, for a terminal with this many colours.
    /// Cancelling the task ends the process.
    package func render(_ picture: [UInt8], columns: Int, rows: Int, colors: Int) async throws(Failure) -> String {
        let arguments = [
            "chafa", "--format=symbols", "--animate=off", "--polite=on", "--optimize=0", "--threads=1",
            "--colors=\(colors >= 256 ? 240 : 8)", "--symbols=space+solid+half", "--size=\(columns)x\(rows)", "-",
        ]
        switch await run(arguments, input: picture) {
        case .finished(let output) where !output.isEmpty: return output
        case .finished, .failed: throw .notAPicture
        case .notInstalled: throw .notInstalled
        case .givenUp: throw .tooSlow
        }
    }

    private func run(_ arguments: [String], input: [UInt8]) async -> CapturedRun.Result {
        let isCancelled = Locked(false)
        return await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                queue.async {
                    let run = CapturedRun(desktop: desktop, patience: Self.patience) { isCancelled.current }
                    continuation.resume(returning: isCancelled.current ? .givenUp : run.run(arguments, input: input))
                }
            }
        } onCancel: {
            isCancelled.withLock { $0 = true }
        }
    }
}
