import CNcurses
import NewsbellPlatform
import NewsbellWidgets

/// The screen and the keyboard. Use this class only on the main thread.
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

    /// Saves the window title, and turns on bracketed paste.
    private static let modesOn: String = "\u{1B}[22;0t\u{1B}[?2004h"
    private static let modesOff: String = "\u{1B}[?2004l\u{1B}[23;0t"
    /// Turns on reports of clicks and the wheel, in the SGR format, which has no column limit.
    private static let mouseOn: String = "\u{1B}[?1000h\u{1B}[?1006h"
    private static let mouseOff: String = "\u{1B}[?1006l\u{1B}[?1000l"
    private static let oldTerminalPrefixes: [String] = ["vt", "linux", "ansi", "cons"]

    /// False for old terminals and the Linux console, which print unknown sequences as text.
    package let takesModernSequences: Bool
    private let pipe: WakePipe
    private let isLent: Locked<Bool> = Locked(false)
    private var painter: Painter
    private var decoder: KeyDecoder
    private var pictures: PictureOverlay = PictureOverlay()
    private var answers: GraphicsAnswers = GraphicsAnswers()
    private let isInMultiplexer: Bool
    private var lastRead: Instant = .distantPast
    private var title: String?
    private var reportsMouse: Bool = false
    /// The size last given to ncurses.
    package private(set) var size: Size
    /// Signals that arrived while another program had the terminal.
    private var deferredSignals: [UInt8] = []

    /// - Parameters:
    ///   - environment: Supplies `TERM` and `NO_COLOR`.
    ///   - pipe: Waking this pipe interrupts `wait`.
    package init(environment: [String: String], pipe: WakePipe) throws(Unusable) {
        guard let name = environment["TERM"], !name.isEmpty else {
            throw Unusable(reason: "TERM is not set; try TERM=xterm")
        }
        Platform.useUnicodeLocale()
        Signals.forward(to: pipe)
        try Self.startCurses(terminalName: name)
        self.pipe = pipe
        isInMultiplexer = ["screen", "tmux"].contains(where: name.hasPrefix) || environment["TMUX"] != nil
        takesModernSequences = !Self.oldTerminalPrefixes.contains(where: name.hasPrefix)
        painter = Painter(wantsColor: environment["NO_COLOR", default: ""].isEmpty)
        decoder = KeyDecoder(table: KeyTable(capability: Self.terminfoString))
        size = Self.windowSize
        Signals.restoreOnCrash(
            sending: Self.resetSequence + (takesModernSequences ? Self.mouseOff + Self.modesOff : ""))
        send(Self.modesOn)
    }

    /// The size of the palette that pictures can use.
    package var colorCount: Int { painter.palette.indexedCount }

    /// A thread-safe check of whether a bell would reach the user at this moment.
    package var canRing: @Sendable () -> Bool {
        { [isLent] in !isLent.current && Descriptor.canWrite(to: STDOUT_FILENO, withinMilliseconds: 50) }
    }

    package func paint(_ frame: Frame, theme: Theme) {
        let lines = frame.lines.map { $0.clipped(to: size.columns) }
        let update = pictures.update(to: lines)
        send(update.before)
        if update.needsFullPaint {
            painter.repaintAllCells()
        }
        if painter.paint(lines, cursor: frame.cursor, theme: theme) {
            send(Hyperlinks(theme: theme, palette: painter.palette).overlay(for: lines))
        }
        send(update.after)
        if frame.title != title {
            title = frame.title
            send("\u{1B}]2;\(frame.title)\u{1B}\\")
        }
    }

    /// The size of a cell changes with the font, so the kernel's figure is preferred to the terminal's old answer.
    package var graphics: GraphicsAnswers {
        var current = answers
        if case let window = window_size(), window.ws_col > 0, window.ws_row > 0, window.ws_xpixel >= window.ws_col,
            window.ws_ypixel >= window.ws_row
        {
            current.cell = Size(
                columns: Int(window.ws_xpixel / window.ws_col), rows: Int(window.ws_ypixel / window.ws_row))
        }
        return current
    }

    /// The answers come in among the keys, and go to `graphics`.
    package func askAboutGraphics() {
        send(GraphicsAnswers.questions(isInMultiplexer: isInMultiplexer))
        // A terminal that does not know a question may print it.
        painter.repaintAllCells()
        pipe.wake()
    }

    package func reportMouse(_ isWanted: Bool) {
        if isWanted != reportsMouse {
            reportsMouse = isWanted
            send(isWanted ? Self.mouseOn : Self.mouseOff)
        }
    }

    package func ring() {
        Descriptor.write("\u{07}", to: STDOUT_FILENO)
    }

    /// Sends an escape sequence that ncurses has no call for.
    package func send(_ sequence: String) {
        if takesModernSequences {
            Descriptor.write(sequence, to: STDOUT_FILENO)
        }
    }

    /// Makes the next paint redraw everything, and returns the current window size.
    package func invalidate() -> Size {
        size = Self.windowSize
        resizeterm(Int32(size.rows), Int32(size.columns))
        send(pictures.reset())
        repaint_everything()
        painter.forget()
        return size
    }

    package func close() {
        giveBack()
        Signals.cancelForcedEnd()
    }

    /// Returns when the shell resumes the program.
    package func suspend() {
        lend { raise(SIGTSTP) }
    }

    /// Gives the terminal to the shell, or to another program, while `body` runs.
    package func lend(to body: () -> Void) {
        isLent.withLock { $0 = true }
        giveBack()
        Signals.allowingStop(body)
        // Ctrl-C was meant for the other program. SIGWINCH is added in case the window was resized meanwhile.
        deferredSignals = pipe.drain().filter { $0 != SIGINT && $0 != SIGQUIT } + [UInt8(SIGWINCH)]
        send(Self.modesOn)
        refresh()
        isLent.withLock { $0 = false }
    }

    /// Blocks until a key or a signal arrives, the pipe is woken, or the deadline passes.
    package func wait(until deadline: Instant?, clock: some TimeSource) -> [Input] {
        var sources = [STDIN_FILENO, pipe.readingEnd].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        poll(&sources, nfds_t(sources.count), millisecondsToWait(until: deadline, now: clock.now.instant))
        let keyboard = sources[0]
        let wakes = sources[1]

        let signalInputs = takeSignals(isPipeReady: wakes.revents != 0)
        guard keyboard.revents != 0 else {
            let isOverdue = sequenceDeadline.map { $0 <= clock.now.instant } ?? false
            return signalInputs + (isOverdue ? decoder.flush().map(Input.key) : [])
        }
        // A closed terminal always polls as ready, which would make the caller spin.
        guard keyboard.revents == Int16(POLLIN), let bytes = Descriptor.readAvailable(from: STDIN_FILENO) else {
            return [.closed]
        }
        lastRead = clock.now.instant
        let keys = decoder.decode(bytes)
        decoder.takeReplies().forEach { answers.take($0) }
        return signalInputs + keys.map(Input.key)
    }

    /// The time at which an unfinished escape sequence times out.
    private var sequenceDeadline: Instant? {
        decoder.timeout.map { lastRead + $0 }
    }

    private func millisecondsToWait(until deadline: Instant?, now: Instant) -> Int32 {
        guard deferredSignals.isEmpty else { return 0 }
        guard let end = [deadline, sequenceDeadline].compactMap({ $0 }).min() else { return -1 }
        let seconds = min(max(0, end - now), .hour)
        return Int32((seconds * 1000).rounded(.up))
    }

    private func takeSignals(isPipeReady: Bool) -> [Input] {
        let signals = deferredSignals + (isPipeReady ? pipe.drain() : [])
        deferredSignals = []
        // A zero byte is a wake-up from another thread, not a signal.
        return Set(signals).subtracting([0]).sorted().map { signal in
            switch Int32(signal) {
            case SIGWINCH, SIGCONT: .resized(invalidate())
            case SIGTSTP: .suspended
            default: .closed
            }
        }
    }

    private func giveBack() {
        reportMouse(false)
        send(pictures.reset())
        endwin()
        send(Self.modesOff)
        title = nil
    }

    private static func startCurses(terminalName name: String) throws(Unusable) {
        use_tioctl(true)
        guard open_standard_screen() != nil else {
            throw Unusable(reason: "unknown terminal type \(name); try TERM=xterm")
        }
        guard terminfoString("cup") != nil else {
            endwin()
            throw Unusable(
                reason: "a \(name) terminal cannot show the reader; `newsbell list` and `newsbell watch` work anywhere")
        }
        cbreak()
        noecho()
        nonl()
        typeahead(-1)
    }

    private static var windowSize: Size {
        let window = window_size()
        guard window.ws_col > 0, window.ws_row > 0 else { return Size(columns: 80, rows: 24) }
        return Size(columns: Int(window.ws_col), rows: Int(window.ws_row))
    }

    /// Resets the text attributes, shows the cursor, and leaves the alternate screen.
    private static var resetSequence: String {
        let sequences = ["sgr0", "cnorm", "rmcup"].compactMap(terminfoString)
        // In terminfo, `$` starts a padding delay, which must not be sent to the terminal.
        return sequences.map { $0.prefix { $0 != "$" } }.joined()
    }

    private static func terminfoString(_ name: String) -> String? {
        capability(name).map { String(cString: $0) }
    }
}
