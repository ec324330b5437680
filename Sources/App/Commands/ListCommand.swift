import NewsbellModel
import NewsbellProviderKit
import NewsbellSettings

/// Prints the first stories of a feed.
struct ListCommand: Sendable {
    let dependencies: Dependencies

    func run() async -> Bool {
        let selection = await StorySelection(dependencies: dependencies)
        let printer = StoryPrinter(dependencies: dependencies, marks: selection.marks)
        return await selection.forEachStory { story in
            await printer.print(story, excerpt: selection.listing.excerpts[story.id])
        }
    }
}
