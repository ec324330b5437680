import NewsbellLibrary
import NewsbellModel
import NewsbellText

/// Erases the history and the stored texts.
struct ForgetCommand: Sendable {
    let dependencies: Dependencies

    func run() async -> Bool {
        guard dependencies.library.exists else {
            Console.print("Nothing is stored.")
            return true
        }
        let subscriptions =
            dependencies.services.catalog.subscriptions(in: dependencies.configuration.feeds)?.list.sources ?? []
        let end = dependencies.invocation.before ?? .greatestFiniteMagnitude
        switch await dependencies.library.forget(before: end, subscriptions: subscriptions) {
        case .success(let forgotten):
            Console.print("Forgot \(forgotten.storyCount.counting("story", plural: "stories")). Saved stories stay.")
            for file in forgotten.deletedFiles {
                Console.print("Deleted \(file), which held the history too.")
            }
            return true
        case .failure(let failure):
            Console.complain("not everything was forgotten: \(failure.sentence)")
            return false
        }
    }
}
