import Dispatch
import NewsbellPlatform

/// Has another program turn a stranger's bytes into text, so that a fault in it cannot end this one.
struct Converter: Sendable {
    let desktop: Desktop
    let patience: Seconds
    /// Serial, so that a pane that is being resized never has more than one of them running.
    private let queue: DispatchQueue = DispatchQueue(label: "converter")

    /// Cancelling the task ends the process.
    func run(_ arguments: [String], input: [UInt8]) async -> CapturedRun.Result {
        let isCancelled = Locked(false)
        return await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                queue.async {
                    let run = CapturedRun(desktop: desktop, patience: patience) { isCancelled.current }
                    continuation.resume(returning: isCancelled.current ? .givenUp : run.run(arguments, input: input))
                }
            }
        } onCancel: {
            isCancelled.withLock { $0 = true }
        }
    }
}
