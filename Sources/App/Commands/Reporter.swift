import NewsbellModel
import NewsbellPlatform
import NewsbellScreens
import NewsbellText

/// Reports failures, in the same way for every command.
struct Reporter: Sendable {
    let dependencies: Dependencies

    func complain(of failure: Failure, about subject: String) {
        guard failure.isOutage else { return Console.complain(failure.sentence) }
        let pauseEnd = failure.pauseEnd.map { " until \(dependencies.time.exactTime(of: $0))" } ?? ""
        Console.complain("cannot get \(subject): \(failure.sentence)\(pauseEnd)")
    }

    func complain(_ message: Message) {
        Console.complain(dependencies.configuration.keymap.text(of: message))
    }

    func noteCopy(from time: Timestamp) {
        Console.complain("this is a copy from \(dependencies.time.age(of: Int(time)).text)")
    }

    /// Ends a command that writes to the library. Returns true if every change was written.
    func finishWriting() -> Bool {
        guard let unwritten = dependencies.library.finish() else { return true }
        Console.complain(unwritten.report)
        return false
    }

    /// Prints the library's warning from this run, if any. Returns true if there is none.
    @discardableResult
    func checkLibrary() -> Bool {
        guard let warning = dependencies.library.warning else { return true }
        Console.complain(warning)
        return false
    }

}
