import SystemCalls
import Text

package struct Browser: Sendable {
    package enum Outcome: Equatable, Sendable {
        case opened
        /// No browser is set and there is no display.
        case nowhereToOpen
        case failed(String)
    }

    private static let textBrowsers: Set<Substring> = ["w3m", "lynx", "links", "links2", "elinks", "www-browser"]

    private let desktop: Desktop
    /// To be tried in order.
    private let commands: [[String]]

    package init(setting: String?, desktop: Desktop) {
        self.desktop = desktop
        let listed =
            setting.map { [$0] } ?? desktop.environment["BROWSER"]?.split(separator: ":").map(String.init) ?? []
        let commands = listed.map(Self.words).filter { !$0.isEmpty }
        self.commands = commands.isEmpty && desktop.hasDisplay ? [["xdg-open"]] : commands
    }

    /// - Parameters:
    ///   - lendTerminal: Runs its argument with the terminal handed over, for a text browser.
    ///   - failedLater: Told if a browser that did start ends in failure.
    package func open(
        _ url: String, lendTerminal: (() -> Void) -> Void, failedLater: @escaping @Sendable (String) -> Void
    ) -> Outcome {
        guard WebAddress(url) != nil else { return .failed("Not opened, as it is not an http(s) link: \(url)") }
        guard let first = commands.first?.first else { return .nowhereToOpen }
        for command in commands {
            let hasSlot = command.contains { $0.contains("%s") }
            let arguments = hasSlot ? command.map { $0.replacing("%s", with: url) } : command + [url]
            let failure = "\(command[0]) failed; check browser or BROWSER. The link is \(url)"
            if Self.textBrowsers.contains(command[0].split(separator: "/").last ?? "") {
                var succeeded: Bool?
                lendTerminal {
                    succeeded = ChildProcess(arguments, environment: desktop.environment, attachment: .terminal)?.wait()
                }
                if let succeeded { return succeeded ? .opened : .failed(failure) }
            } else if let child = ChildProcess(arguments, environment: desktop.environment) {
                child.whenFinished { if !$0 { failedLater(failure) } }
                return .opened
            }
        }
        return .failed("Cannot run \(first); set browser or BROWSER. The link is \(url)")
    }

    /// Splits at spaces outside quotes. Nothing else is special, since no shell is involved.
    private static func words(of command: String) -> [String] {
        var words = [""]
        var quote: Character?
        for character in command {
            if character == quote {
                quote = nil
            } else if quote == nil, character == "\"" || character == "'" {
                quote = character
            } else if quote == nil, character.isWhitespace {
                words.append("")
            } else {
                words[words.count - 1].append(character)
            }
        }
        return words.filter { !$0.isEmpty }
    }
}
