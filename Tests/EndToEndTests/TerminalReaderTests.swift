import Foundation
import Testing

@testable import TestSupport

@Suite(.serialized) struct TerminalReaderTests {
    @Test func anArrivalRingsOpensAndIsThereOffline() async throws {
        let app = try Installation()
        try await app.withPane { pane in
            #expect(await pane.showsEveryStory())
            app.site.post("Fresh \u{1B}[2J\u{07} 100%s", ["url": "https://example.com/?a=1&b=$(x) y"])
            #expect(await pane.shows("Fresh [2J 100%s"))
            #expect(await pane.has("#{pane_title}", "(1) newsbell"))
            #expect(await eventually { (try? await app.newsbell("status").output) == "news 1\n" })
            await pane.press("Enter")
            #expect(await eventually { app.home.read("opened") == "https://example.com/?a=1&b=$(x) y\n" })
            #expect(await !pane.screen.contains("noise"))
            #expect(pane.bells == 1)
            await pane.press("y")
            #expect(await eventually { await pane.tmux("show-buffer") == "https://example.com/?a=1&b=$(x) y" })
            await pane.press("q")
            #expect(await pane.has("#{alternate_on} #{==:#{pane_title},#{host}}", "0 1"))
        }
        app.site.fail()
        try await app.withPane { pane in
            #expect(await pane.shows("offline since"))
            #expect(await pane.screen.contains("Fresh"))
        }
    }

    @Test func aFirstStartOfflineMentionsTheDemoWhichNeedsNothing() async throws {
        let offline = try Installation()
        let demo = try Installation()
        offline.site.fail()
        try await offline.withPane { #expect(await $0.shows("--demo")) }
        try await demo.withPane("--demo") { pane in
            #expect(await pane.shows("live · 1/200 · demo"))
            await pane.press("3")
            #expect(await eventually { await pane.screen.contains(/▌ +1 +\w/) })
            await pane.press("c")
            #expect(await pane.shows("last winter"))
            await pane.press("q", ":open headlines", "Enter")
            #expect(await pane.shows("River ferry"))
            await pane.press("Space")
            #expect(await pane.shows("▄"))
        }
        #expect(demo.site.requests().isEmpty)
        #expect(!FileManager.default.fileExists(atPath: demo.home[".local"]))
    }

    @Test func savesOfTwoKilledPanesSurvive() async throws {
        let app = try Installation()
        try await app.withPane { first in
            try await app.withPane { second in
                for pane in [first, second] { #expect(await pane.showsEveryStory()) }
                await first.press("s")
                await second.press("Down", "s")
                for pane in [first, second] { #expect(await pane.shows("Saved")) }
                for pane in [first, second] { kill(pane.processID, SIGKILL) }
            }
        }
        #expect(
            try await app.newsbell("list", "saved").output.split(separator: "\n").map { $0.prefix(7) }.sorted() == [
                "Story 2", "Story 3",
            ])
    }

    @Test(arguments: [SIGTERM, SIGINT, SIGILL]) func aSignalRestoresTheTerminal(signal: Int32) async throws {
        try await Installation().withPane { pane in
            try #require(await pane.showsEveryStory())
            kill(pane.processID, signal)
            #expect(await pane.has("#{alternate_on} #{cursor_flag} #{pane_current_command}", "0 1 sh"))
            await pane.press("echo typed", "Enter")
            #expect(await pane.shows("echo typed\n"))
        }
    }

    @Test func suspendingResizingAndClosing() async throws {
        try await Installation().withPane { pane in
            try #require(await pane.showsEveryStory())
            await pane.press("C-z")
            #expect(await pane.shows("Stopped"))
            await pane.press("fg", "Enter")
            #expect(await pane.showsEveryStory())
            for (columns, rows) in [("1", "1"), ("100", "12")] {
                await pane.tmux("resize-window", "-x", columns, "-y", rows)
            }
            #expect(await pane.shows("1 point  "))
            let status = "/proc/\(pane.processID)/status"
            await pane.tmux("kill-server")
            #expect(
                await eventually { (try? String(contentsOfFile: status, encoding: .utf8))?.contains("zombie") != false }
            )
        }
    }

    @Test func browsersThatFailRefuseOrNeedTheTerminal() async throws {
        let app = try Installation()
        app.site.put(2, ["url": "javascript:alert(1)"])
        try await app.withPane("--browser false") { pane in
            #expect(await pane.showsEveryStory())
            await pane.press("Enter")
            #expect(await pane.shows("false failed; check browser or BROWSER. The link is https://example.com/3"))
            await pane.press("Down", "Enter")
            #expect(await pane.shows("not an http(s) link"))
        }
        app.environment["BROWSER"] =
            "missing:" + (try app.home.write("w3m", "#!/bin/sh\necho \"reading $2\"\nread line\n")) + " -x %s"
        try await app.withPane { pane in
            #expect(await pane.showsEveryStory())
            await pane.press("Enter")
            #expect(await pane.shows("reading https://example.com/3"))
            await pane.press("C-z")
            #expect(await pane.shows("Stopped"))
            await pane.press("fg", "Enter")
            await pane.press("Enter")
            #expect(await pane.showsEveryStory())
        }
        app.environment["BROWSER"] = nil
        try await app.withPane { pane in
            #expect(await pane.showsEveryStory())
            await pane.press("Enter")
            #expect(await pane.shows("buffer: https://example.com/3"))
        }
    }

    @Test func theTimeZoneAndAPlainLocaleAreHonoured() async throws {
        let app = try Installation()
        app.environment.merge(["TZ": "Asia/Kolkata", "LANG": "C", "NO_COLOR": "1"]) { $1 }
        app.site.put(3, ["time": 4_102_444_800, "title": "日本語"])
        try await app.withPane { pane in
            #expect(await pane.shows("05:30   日本語"))
            #expect(!pane.folder.read("output").contains("38;5;"))
        }
    }

    @Test(arguments: [true, false]) func anAlertNotifies(hasDisplay: Bool) async throws {
        let app = try Installation()
        try app.home.write("bin/notify-send", "#!/bin/sh\nprintf '%s|' \"$@\" >\"$HOME/notified\"\n")
        app.environment["PATH"] = app.home["bin"] + ":/usr/bin:/bin"
        app.environment["DISPLAY"] = hasDisplay ? "stub" : nil
        try await app.withPane("--notify on --alert swift") { pane in
            #expect(await pane.showsEveryStory())
            app.site.post("-Swift\u{07}")
            #expect(
                await eventually {
                    hasDisplay
                        ? app.home.read("notified").hasSuffix("|--|-Swift|")
                        : pane.folder.read("output").contains("]9;newsbell: -Swift\u{1B}")
                })
        }
    }
}
