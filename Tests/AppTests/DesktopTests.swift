import Foundation
import NewsbellPlatform
import Testing

@testable import NewsbellApp
@testable import TestSupport

struct DesktopTests {
    @Test(arguments: [
        (#"/x/my\ apps/br"#, ["/x/my apps/br", "URL"]),
        ("'/x/my apps/br' \"a \\\"b\\\"\"", ["/x/my apps/br", "a \"b\"", "URL"]),
        ("~/bin/br a~", ["/home/u/bin/br", "a~", "URL"]),
        ("$HOME/br \"${HOME}\" '$HOME'", ["/home/u/br", "/home/u", "$HOME", "URL"]),
        ("br --zoom=50%% %s", ["br", "--zoom=50%", "URL"]), ("br %%s", ["br", "%s", "URL"]),
        ("br view%c%s", ["br", "view:URL"]), ("LANG=C br a?b&c", ["br", "a?b&c", "URL"]),
    ])
    func aBrowserCommandIsReadAsAShellAndManWould(text: String, arguments: [String]) {
        #expect(BrowserCommand(text, environment: ["HOME": "/home/u"])?.arguments(opening: "URL") == arguments)
    }

    @Test func aLinkIsNeverReadAsPartOfTheCommand() {
        let url = "https://e.example/%s%%c $HOME 'x'"
        #expect(BrowserCommand("br %s", environment: ["HOME": "/"])?.arguments(opening: url) == ["br", url])
    }

    @Test(arguments: [
        ("true", false, true), ("true", true, false), ("env A=b w3m", true, true), ("browsh", true, true),
    ])
    func aBrowserGetsTheTerminalIfItNeedsIt(command: String, hasDisplay: Bool, isLent: Bool) {
        var wasLent = false
        let desktop = Desktop(environment: hasDisplay ? ["DISPLAY": "stub"] : [:])
        Browser(setting: command, desktop: desktop)
            .open("https://e.example", lendTerminal: { _ in wasLent = true }, failedLater: { _ in }, report: { _ in })
        #expect(wasLent == isLent)
    }

    @Test func insideTmuxANotificationIsWrappedToPassThrough() {
        let folder = Scratch()
        let notifier = Notifier(desktop: Desktop(environment: ["TMUX": folder["no-server"] + ",0,0"]))
        #expect(
            notifier.notify("A\u{07}").terminalSequence
                == "\u{1B}Ptmux;\u{1B}\u{1B}]9;newsbell: A\u{1B}\u{1B}\\\u{1B}\\")
    }

    @Test func aProgramThatIsNoLongerWantedIsKilled() {
        let run = CapturedRun(desktop: Desktop(environment: [:]), timeout: 3600) { true }
        guard case .aborted = run.run(["sleep", "3600"]) else {
            Issue.record("The program was waited for")
            return
        }
    }

    @Test func chafaRefusesWhatIsNoPicture() async {
        await #expect(throws: Chafa.Failure.notAPicture) {
            try await Chafa(desktop: Desktop(environment: [:])).render(
                Array("<h1>No</h1>".utf8), columns: 9, rows: 3, colors: 256)
        }
    }

    @Test func emptyQuotesAreAnArgumentAndAnUnsetVariableIsNone() {
        #expect(
            ShellWords.split(#"open --profile "" '' $UNSET x"#, environment: [:]) == ["open", "--profile", "", "", "x"])
    }
}
