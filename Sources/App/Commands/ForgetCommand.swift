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
            guard let failure = await SyncCommand(dependencies: dependencies).syncFolder()?.failure else { return true }
            Console.complain("this machine's files in the sync folder change at the next sync: \(failure.sentence)")
            return false
        case .failure(let failure):
            Console.complain("not everything was forgotten: \(failure.sentence)")
            return false
        }
    }
}
