/// Prints the first stories of a feed.
struct ListCommand: Sendable {
    let dependencies: Dependencies

    func run() async -> Bool {
        await StorySelection(dependencies: dependencies).forEachRow { row in
            await StoryPrinter(dependencies: dependencies, marks: row.marks).print(row.story, excerpt: row.excerpt)
        }
    }
}
