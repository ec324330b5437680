import Dispatch
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellTerminal
import NewsbellText

/// Opens and copies links, and tells the user only what is known to have happened.
struct LinkOpener {
    private let desktop: Desktop
    private let terminal: Terminal
    private let inbox: Inbox
    private let commands: AsyncStream<FeedCommand>.Continuation
    private let unfinished: DispatchGroup = DispatchGroup()
    /// Serial, so that the link that was copied last is the one in the clipboard.
    private let clipboardQueue: DispatchQueue = DispatchQueue(label: "clipboard")

    init(desktop: Desktop, terminal: Terminal, inbox: Inbox, commands: AsyncStream<FeedCommand>.Continuation) {
        self.desktop = desktop
        self.terminal = terminal
        self.inbox = inbox
        self.commands = commands
    }

    /// Marks the story read once the browser has started. If the browser then fails, the mark is removed, unless the
    /// story had been read before.
    func open(_ url: String, with browser: Browser, reading story: Story?, wasRead: Bool) {
        let mark: @Sendable (MarkRequest) -> Void = { [commands] request in
            if let story { commands.yield(.mark(request, story)) }
        }

        if !browser.isAvailable, WebAddress(url) != nil {
            mark(.visitAlerts)
            copy(url, because: "No browser here. ")
            return
        }
        unfinished.enter()
        browser.open(url, lendTerminal: terminal.lend) { [inbox] message in
            inbox.post(.notice(message))
            if !wasRead { mark(.unread) }
        } report: { [inbox, unfinished] outcome in
            switch outcome {
            case .opened: mark(.read)
            case .failed(let message): inbox.post(.notice(message))
            }
            unfinished.leave()
        }
    }

    func copy(_ url: String, because reason: String = "") {
        copy(url, shownAs: url, otherwise: "There is no clipboard here. The link is", because: reason)
    }

    func copy(text: String) {
        let lineCount = text.split(separator: "\n", omittingEmptySubsequences: false).count
        let summary = lineCount > 1 ? lineCount.counting("line") : text.cleanedLine.limited(to: 40)
        copy(text, shownAs: summary, otherwise: "Not copied, since there is no clipboard here", because: "")
    }

    private func copy(_ text: String, shownAs summary: String, otherwise failure: String, because reason: String) {
        terminal.send(Clipboard.terminalSequence(copying: text))
        clipboardQueue.async(group: unfinished) { [desktop, inbox, isTerminalAsked = terminal.takesModernSequences] in
            let claim =
                switch Clipboard(desktop: desktop).copy(text) {
                case .clipboard: "Copied"
                case .tmuxBuffer: "In tmux's buffer"
                case .unconfirmed where isTerminalAsked: "Offered to the terminal, which may not copy it"
                case .unconfirmed: failure
                }
            inbox.post(.notice("\(reason)\(claim): \(summary)"))
        }
    }

    /// Waits for a browser that is still starting, so that its story gets marked read.
    func finish() {
        _ = unfinished.wait(timeout: .now() + 1)
    }
}
