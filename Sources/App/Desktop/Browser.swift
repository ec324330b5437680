import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Hands a link to the browser, or a recording to the player.
package struct Browser: Sendable {
    package enum Outcome: Equatable, Sendable {
        case opened

        case failed(String)
    }

    /// A browser that is still running after this long is assumed to have started successfully.
    private static let startingTime: Seconds = 0.5

    private let desktop: Desktop
    /// The commands to try, in order.
    private var commands: [BrowserCommand]
    private var mediaKind: Media.Kind?
    /// The settings to blame for a failure.
    private var settingNames: String = "browser or BROWSER"

    package init(setting: String?, desktop: Desktop) {
        self.desktop = desktop
        let variable = desktop.environment["BROWSER", default: ""]
        let texts = setting.map { [$0] } ?? variable.split(separator: ":").map(String.init)
        var commands = texts.compactMap { BrowserCommand($0, environment: desktop.environment) }
        if commands.isEmpty, desktop.hasDisplay, let standard = BrowserCommand("xdg-open", environment: [:]) {
            commands = [standard]
        }
        self.commands = commands
    }

    /// With no `player` setting and no mpv, the browser plays the recording.
    package func playing(_ kind: Media.Kind, player setting: String?) -> Browser {
        guard let text = setting ?? (desktop.isInstalled("mpv") ? "mpv" : nil),
            let command = BrowserCommand(text, environment: desktop.environment)
        else { return self }
        var player = self
        player.commands = [command]
        player.mediaKind = kind
        player.settingNames = "player"
        return player
    }

    /// False if no browser is set and there is no display.
    package var isAvailable: Bool { !commands.isEmpty }

    /// - Parameters:
    ///   - url: The link.
    ///   - lendTerminal: Releases the terminal while its argument runs.
    ///   - failedLater: Called, on any thread, if the browser fails soon after it was reported as opened.
    ///   - report: Called once, on any thread, with the outcome.
    package func open(
        _ url: String, lendTerminal: (() -> Void) -> Void, failedLater: @escaping @Sendable (String) -> Void,
        report: @escaping @Sendable (Outcome) -> Void
    ) {
        guard WebAddress(url) != nil else { return report(.failed("Not opened, as it is not an http(s) link: \(url)")) }

        for command in commands {
            let arguments = command.arguments(opening: url)
            let environment = desktop.environment.merging(command.variables) { _, own in own }
            let failure = "\(command.program) failed; check \(settingNames). The link is \(url)"
            // Without a display, any browser must run in the terminal.
            if command.needsTerminal(for: mediaKind) || !desktop.hasDisplay {
                var succeeded: Bool?
                lendTerminal {
                    succeeded = ChildProcess(arguments, environment: environment, attachment: .terminal())?.wait()
                }
                guard let succeeded else { continue }
                return report(succeeded ? .opened : .failed(failure))
            }
            guard let child = ChildProcess(arguments, environment: environment) else { continue }
            return DetachedThread.start {
                let result = child.result(within: Self.startingTime) { failedLater(failure) }
                report(result == .failed ? .failed(failure) : .opened)
            }
        }
        let program = commands.first?.program ?? "a browser"
        report(.failed("Cannot run \(program); set \(settingNames). The link is \(url)"))
    }
}
