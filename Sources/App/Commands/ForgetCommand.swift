import NewsbellLibrary
import NewsbellModel
import NewsbellSettings
import NewsbellText

/// Erases the history and the stored texts.
struct ForgetCommand: Sendable {
    let dependencies: Dependencies

    func run() async -> Bool {
        guard dependencies.hasStore else {
            Console.print("Nothing is stored.")
            return true
        }
        let end = dependencies.invocation.before ?? .greatestFiniteMagnitude
        switch await dependencies.store.forget(before: end, now: dependencies.clock.now.wallTime) {
        case .success(let count):
            Console.print("Forgot \(count.counting("story", plural: "stories")). Saved stories stay.")
            return true
        case .failure(let failure):
            Console.complain("not everything was forgotten: \(failure.sentence)")
            return false
        }
    }
}
