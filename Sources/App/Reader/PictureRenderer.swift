import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellTerminal
import NewsbellWidgets

/// Fetches a picture and has chafa draw it, as pixels if the terminal is sure to show them.
struct PictureRenderer: Sendable {
    let services: ServiceDirectory
    let desktop: Desktop
    let chafa: Chafa
    let colorCount: Int
    let askTerminal: @Sendable () async -> GraphicsAnswers

    func draw(_ link: PageLink, size: Size, mode: GraphicsMode) async -> Result<DrawnPicture, PictureFailure> {
        guard colorCount >= 8 else { return .failure(.noColors) }
        async let graphics = graphics(in: mode)
        let bytes: [UInt8]
        do {
            bytes = try await services.picture(at: link)
        } catch {
            return .failure(error)
        }
        if let graphics = await graphics, let image = await chafa.pixels(of: bytes, in: size, for: graphics) {
            return .success(.pixels(image))
        }
        do {
            return .success(
                .cells(try await chafa.render(bytes, columns: size.columns, rows: size.rows, colors: colorCount)))
        } catch {
            return switch error {
            case .notInstalled: .failure(.noDecoder)
            case .notAPicture: .failure(.notAPicture)
            case .tooSlow: .failure(.tooSlow)
            }
        }
    }

    private func graphics(in mode: GraphicsMode) async -> Graphics? {
        guard mode != .text else { return nil }
        let answers = await askTerminal()
        // tmux keeps a picture with its pane only if it draws the sixel itself. One that it passed on would stay behind.
        if desktop.isInMultiplexer {
            guard answers.protocols.contains(.sixel), await tmuxShowsSixel() else { return nil }
            return answers.cell.map { Graphics(kind: .sixel, cell: $0) }
        }
        let chosen: [GraphicsMode: GraphicsProtocol] = [.kitty: .kitty, .sixel: .sixel]
        guard let kind = chosen[mode] ?? [.kitty, .sixel].first(where: answers.protocols.contains),
            let cell = answers.cell ?? (mode == .auto ? nil : Size(columns: 8, rows: 16))
        else { return nil }
        return Graphics(kind: kind, cell: cell)
    }

    /// tmux says that it has sixel whether or not the terminal around it has.
    private func tmuxShowsSixel() async -> Bool {
        let converter = Converter(desktop: desktop, timeout: 1)
        guard desktop.isInTmux,
            case .finished(let features) = await converter.run(
                ["tmux", "display", "-p", "#{client_termfeatures}"], input: [])
        else { return false }
        return features.contains("sixel")
    }
}
