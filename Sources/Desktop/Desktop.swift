import FoundationEssentials
import SystemCalls
import Text

/// The user's surroundings: the clipboard and notifications.
package struct Desktop: Sendable {
    /// What other programs inherit.
    let environment: [String: String]

    package init(environment: [String: String]) {
        self.environment = environment.filter { $0.key != "NEWSAPI_KEY" }
    }

    var hasDisplay: Bool { isSet("DISPLAY") || isSet("WAYLAND_DISPLAY") }

    /// Returns what must also be sent to the terminal.
    package func copy(_ text: String) -> String {
        // By default tmux drops OSC 52 from programs, but passes on what it is given itself.
        if isSet("TMUX"), let input = Platform.makeMemoryFile(holding: Array(text.utf8)) {
            ChildProcess(
                ["tmux", "load-buffer", "-w", "-"], environment: environment, attachment: .detached(input: input))?
                .whenFinished()
            close(input)
        }
        return "\u{1B}]52;c;\(Data(text.utf8).base64EncodedString())\u{1B}\\"
    }

    /// Returns what must be sent to the terminal instead, if no program could show it.
    package func notify(_ text: String) -> String? {
        let line = text.cleanedLine
        // The summary, unlike the body, is never read as markup.
        if hasDisplay,
            let child = ChildProcess(["notify-send", "--app-name=newsbell", "--", line], environment: environment)
        {
            child.whenFinished()
            return nil
        }
        // The name comes first because some terminals take a leading number for a command.
        return "\u{1B}]9;newsbell: \(line)\u{1B}\\"
    }

    func isSet(_ variable: String) -> Bool { environment[variable]?.isEmpty == false }
}
