import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellProviderKit
import NewsbellScreens
import NewsbellWidgets

extension ScreenServices {
    init(_ dependencies: Dependencies, colorCount: Int) {
        let directory = dependencies.services
        let library = dependencies.library
        let renderer = PictureRenderer(
            services: directory, chafa: Chafa(desktop: dependencies.desktop), colorCount: colorCount)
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
        storedDiscussion = { item in
            await library.thread(from: item)?.story?.discussion
        }
        fetchAhead = { await ahead.fetch(for: $0) }
    }
}

/// Fetches a picture and has chafa draw it.
private struct PictureRenderer: Sendable {
    let services: ServiceDirectory
    let chafa: Chafa
    let colorCount: Int

    func draw(_ link: PageLink, size: Size) async -> Result<String, PictureFailure> {
        guard colorCount >= 8 else { return .failure(.noColors) }
        let bytes: [UInt8]
        do {
            bytes = try await services.picture(at: link)
        } catch {
            return .failure(error)
        }
        do {
            return .success(try await chafa.render(bytes, columns: size.columns, rows: size.rows, colors: colorCount))
        } catch {
            return switch error {
            case .notInstalled: .failure(.noDecoder)
            case .notAPicture: .failure(.notAPicture)
            case .tooSlow: .failure(.tooSlow)
            }
        }
    }
}
