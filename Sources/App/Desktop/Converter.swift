import Dispatch
import NewsbellPlatform

/// Converts untrusted bytes to text in a child process, so that a crash in the decoder cannot take down newsbell.
struct Converter: Sendable {
    let desktop: Desktop
    let timeout: Seconds
    /// The queue is serial, so that resizing a pane never runs more than one conversion at a time.
    private let queue: DispatchQueue = DispatchQueue(label: "converter")

    /// Cancelling the task ends the process.
    func run(_ arguments: [String], input: [UInt8]) async -> CapturedRun.Result {
        let isCancelled = Locked(false)
        return await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                queue.async {
                    let run = CapturedRun(desktop: desktop, timeout: timeout) { isCancelled.current }
                    continuation.resume(returning: isCancelled.current ? .aborted : run.run(arguments, input: input))
                }
            }
        } onCancel: {
            isCancelled.withLock { $0 = true }
        }
    }
}
