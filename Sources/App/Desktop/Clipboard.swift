import FoundationEssentials

package struct Clipboard: Sendable {
    /// The destination that is known to have received the text.
    package enum Result: Sendable {
        case clipboard
        case tmuxBuffer
        /// The terminal may have copied the text from `terminalSequence`, but terminals do not confirm that.
        case unconfirmed
    }

    private let desktop: Desktop

    package init(desktop: Desktop) {
        self.desktop = desktop
    }

    /// The OSC 52 copy sequence. OSC 52 is the only method that works over ssh, but many terminals ignore it.
    package static func terminalSequence(copying text: String) -> String {
        "\u{1B}]52;c;\(Data(text.utf8).base64EncodedString())\u{1B}\\"
    }

    /// Blocks while the copy commands run.
    package func copy(_ text: String) -> Result {
        // By default tmux drops OSC 52 from programs, but `load-buffer -w` forwards the text to the terminal.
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
