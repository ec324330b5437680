import FoundationEssentials

package struct Clipboard: Sendable {
    /// Where the text is known to have arrived.
    package enum Result: Sendable {
        case clipboard
        case tmuxBuffer
        /// A terminal may have taken it from `terminalSequence`, but none says so.
        case unconfirmed
    }

    private let desktop: Desktop

    package init(desktop: Desktop) {
        self.desktop = desktop
    }

    /// Asks the terminal to copy (OSC 52). It is the one way that works over ssh, but many terminals ignore it.
    package static func terminalSequence(copying text: String) -> String {
        "\u{1B}]52;c;\(Data(text.utf8).base64EncodedString())\u{1B}\\"
    }

    /// It blocks.
    package func copy(_ text: String) -> Result {
        // By default tmux drops OSC 52 from programs, but passes on what it is given itself.
        let isInTmuxBuffer =
            desktop.isInTmux && desktop.run(["tmux", "load-buffer", "-w", "-"], input: text) == .succeeded
        if copyCommands.contains(where: { desktop.run($0, input: text) == .succeeded }) {
            return .clipboard
        }
        return isInTmuxBuffer ? .tmuxBuffer : .unconfirmed
    }

    private var copyCommands: [[String]] {
        var commands: [[String]] = []
        if desktop.hasWayland {
            commands.append(["wl-copy"])
        }
        if desktop.hasX11 {
            commands += [["xclip", "-selection", "clipboard"], ["xsel", "--clipboard", "--input"]]
        }
        return commands
    }
}
