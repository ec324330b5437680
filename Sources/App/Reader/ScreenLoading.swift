import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellProviderKit
import NewsbellScreens
import NewsbellWidgets

extension ScreenServices {
    init(_ dependencies: Dependencies, colorCount: Int, probe: GraphicsProbe) {
        let directory = dependencies.services
        let library = dependencies.library
        let renderer = PictureRenderer(
            services: directory, desktop: dependencies.desktop, chafa: Chafa(desktop: dependencies.desktop),
            colorCount: colorCount, askTerminal: probe.answers)
        let ahead = CommentsAhead(services: directory)
        self.init(
            directory: directory,
            loadDiscussion: { id, opening, channel in
                guard let source = directory.discussions(of: id.service) else { return }
                var opening = opening
                if let listed = opening.story, listed.body == .inStore {
                    opening.story?.text = await library.text(of: listed.id)
                }
                let viewModel = DiscussionViewModel(
                    id: id, source: source, store: library, ahead: ahead, clock: dependencies.clock,
                    publish: channel.deliver)
                await viewModel.run(opening, refreshes: channel.refreshes)
            },
            loadArticle: { await dependencies.articles.run($0, refreshes: $1, deliver: $2) },
            articlePlace: library.place, drawPicture: renderer.draw, storedText: library.text)

        loadArchived = dependencies.articles.archived
        if colorCount > 0 {
            colorCode = Highlighter(desktop: dependencies.desktop).colors
        }
        fetchAhead = { await ahead.fetch(for: $0) }
    }
}
