import CNcurses
import Screens
import SystemCalls

/// The screen and the keyboard. Only the main thread may use it.
package final class Terminal {
    package struct Unusable: Error {
        package let reason: String
    }

    package enum Input {
        case key(Key)
        case resized(Size)
        case suspended
        case closed
    }

    private static let escapePatience: Double = 0.025
    private static let pastePatience: Double = 1
    /// Save the window title and mark pastes; undo both.
    private static let modesOn: String = "\u{1B}[22;0t\u{1B}[?2004h"
    private static let modesOff: String = "\u{1B}[?2004l\u{1B}[23;0t"

    private let pipe: WakePipe
    /// Old terminals and the Linux console print the sequences that they do not know.
    private let isModern: Bool
    private var painter: Painter
    private var decoder: KeyDecoder = KeyDecoder()
    private var lastRead: ContinuousClock.Instant = .now
    private var title: String?
    /// Signals that came while another program had the terminal.
    private var deferredSignals: [UInt8] = []

    package init(environment: [String: String], pipe: WakePipe) throws(Unusable) {
        guard let name = environment["TERM"], !name.isEmpty else {
            throw Unusable(reason: "TERM is not set; try TERM=xterm")
        }
        // Under any locale that is not UTF-8, ncurses draws non-ASCII text as blanks.
        Platform.useUnicodeLocale()
        Signals.forward(to: pipe)
        use_tioctl(true)
        guard open_standard_screen() != nil else {
            throw Unusable(reason: "unknown terminal type \(name); try TERM=xterm")
        }
        guard capability("cup") != nil else {
            endwin()
            throw Unusable(
                reason: "a \(name) terminal cannot show the reader; `newsbell list` and `newsbell watch` work anywhere")
        }
        cbreak()
        noecho()
        nonl()
        typeahead(-1)
        self.pipe = pipe
        isModern = !["vt", "linux", "ansi", "cons"].contains(where: name.hasPrefix)
        painter = Painter(wantsColor: environment["NO_COLOR"]?.isEmpty != false)
        let reset = ["sgr0", "cnorm", "rmcup"].compactMap { (name: String) in
            capability(name).map { String(String(cString: $0).prefix { $0 != "$" }) }
        }
        Signals.restoreOnCrash(sending: reset.joined() + (isModern ? Self.modesOff : ""))
        send(Self.modesOn)
    }

    /// The size of the palette that pictures can use.
    package var colors: Int { painter.colors > 256 ? 8 : painter.colors }

    package var size: Size {
        let size = window_size()
        return size.ws_col > 0 && size.ws_row > 0
            ? Size(columns: Int(size.ws_col), rows: Int(size.ws_row)) : Size(columns: 80, rows: 24)
    }

    package func paint(_ frame: Frame) {
        painter.paint(frame)
        if frame.title != title { send("\u{1B}]2;\(frame.title)\u{1B}\\") }
        title = frame.title
    }

    package func ring() { Self.write("\u{07}") }

    /// Sends an escape sequence that ncurses has no call for.
    package func send(_ sequence: String) {
        if isModern { Self.write(sequence) }
    }

    /// Makes the next paint start from nothing, and returns the size that it will have.
    @discardableResult
    package func invalidate() -> Size {
        let size = size
        resizeterm(Int32(size.rows), Int32(size.columns))
        repaint_everything()
        painter.forget()
        return size
    }

    package func close() {
        endwin()
        send(Self.modesOff)
        title = nil
    }

    /// Returns when the shell resumes the program.
    package func suspend() { lend { raise(SIGTSTP) } }

    /// Gives the terminal back to the shell, or to another program, while `body` runs.
    package func lend(to body: () -> Void) {
        close()
        Signals.allowingStop(body)
        // Ctrl-C was meant for the other program.
        deferredSignals = pipe.drain().filter { $0 != SIGINT && $0 != SIGQUIT } + [UInt8(SIGWINCH)]
        send(Self.modesOn)
        refresh()
    }

    /// Sleeps until a key, a signal, the pipe, or for `seconds`.
    package func wait(seconds: Double?) -> [Input] {
        let patience = Duration.seconds(decoder.isPasting ? Self.pastePatience : Self.escapePatience)
        let limit =
            deferredSignals.isEmpty
            ? [seconds, decoder.isWaiting ? patience / .seconds(1) : nil].compactMap { $0 }.min() : 0
        var sources = [STDIN_FILENO, pipe.readingEnd].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        poll(&sources, 2, limit.map { Int32((max(0, min($0, 3600)) * 1000).rounded(.up)) } ?? -1)

        let signals = deferredSignals + (sources[1].revents == 0 ? [] : pipe.drain())
        deferredSignals = []
        var inputs = Set(signals).sorted().compactMap { input(for: Int32($0)) }
        if sources[0].revents != 0 {
            // A closed terminal is always ready, and would otherwise make this spin.
            guard sources[0].revents == Int16(POLLIN), let bytes = Descriptor.readAvailable(from: STDIN_FILENO) else {
                return [.closed]
            }
            inputs += decoder.decode(bytes).map(Input.key)
            lastRead = .now
        } else if decoder.isWaiting, lastRead + patience <= .now, let key = decoder.flush() {
            inputs.append(.key(key))
        }
        return inputs
    }

    private func input(for signal: Int32) -> Input? {
        switch signal {
        case 0: nil
        case SIGWINCH, SIGCONT: .resized(invalidate())
        case SIGTSTP: .suspended
        default: .closed
        }
    }

    private static func write(_ text: String) {
        Descriptor.write(text, to: STDOUT_FILENO)
    }
}
