import Desktop
import Discussions
import NewsModel
import Screens
import ServiceKit
import TerminalUI

extension ScreenServices {
    init(_ dependencies: Dependencies, colorCount: Int) {
        let directory = dependencies.services
        let store = dependencies.store
        let artist = PictureArtist(
            downloader: directory.pictures, chafa: Chafa(desktop: dependencies.desktop), colorCount: colorCount)
        self.init(
            directory: directory,
            followDiscussion: { id, story, channel in
                guard let source = directory.discussions else { return }
                let viewModel = DiscussionViewModel(
                    id: id, source: source, store: store, clock: dependencies.clock, publish: channel.deliver)
                await viewModel.run(story: story, refreshes: channel.refreshes)
            },
            drawPicture: artist.draw, storedText: store.text)
    }
}

/// Fetches a picture and has chafa draw it.
private struct PictureArtist: Sendable {
    let downloader: PictureDownloader
    let chafa: Chafa
    let colorCount: Int

    func draw(_ url: String, size: Size) async -> Result<String, PictureFailure> {
        guard colorCount >= 8 else { return .failure(.noColors) }
        let bytes: [UInt8]
        do {
            bytes = try await downloader.bytes(at: url)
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
