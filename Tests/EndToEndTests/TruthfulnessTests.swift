import Foundation
import Testing

@testable import TestSupport

/// The real binary says only what is so.
@Suite(.serialized) struct TruthfulnessTests {
    @Test func statusPrintsJSONAndAHintForAMistakeInTheSettings() async throws {
        let app = try Installation()
        #expect(try await app.newsbell("status", "--json").output == #"{"unseen":{},"alerts":0}"# + "\n")
        try await app.withPane("--alert swift") { pane in
            #expect(await pane.showsEveryStory())
            app.site.post("Swift")
            let expected = #"{"unseen":{"news":1},"alerts":1}"# + "\n"
            #expect(await eventually { (try? await app.newsbell("status", "--json").output) == expected })
        }
        try app.home.write("other", "bel = off\n")
        let result = try await app.newsbell("status", "--config=~/other")
        #expect(result.output == "newsbell: check settings\n")
        #expect(result.errors.contains("other:1: unknown setting"))
        #expect(result.status == 2)
    }

    @Test func commentsSaysThatAnItemIsDeadAndKeepsLinksWhole() async throws {
        let app = try Installation()
        let link = "https://example.com/" + String(repeating: "long/", count: 40)
        app.site.put(1, ["url": link])
        app.site.reply(to: 1, "See <a href=\"\(link)\">this</a><pre>curl \(link)</pre>")
        #expect(try await app.newsbell("comments", "1").output.ranges(of: link).count == 3)

        app.site.state.withLock { $0.items[9] = ["id": 9, "type": "story", "dead": true] }
        #expect(try await app.newsbell("comments", "9").output == "A dead story\n\nThis item is dead.\n")
        #expect(try await app.newsbell("comments", "9", "--json").errors == "newsbell: item 9 is dead\n")
    }

    @Test func aDoubtfulRuleIsPointedOutInCommandsAndInTheReader() async throws {
        let app = try Installation()
        let result = try await app.newsbell("list", "--mute", "go*")
        #expect(result.errors.hasPrefix("newsbell: --mute: go* is looked for as it stands"))
        #expect(result.status == 0)
        try await app.withPane("--alert feed:tpo") { #expect(await $0.shows("feed:tpo matches nothing")) }
    }

    @Test(arguments: [true, false]) func aStoryIsReadOnlyIfItsBrowserStarts(hasDisplay: Bool) async throws {
        let app = try Installation()
        app.environment["DISPLAY"] = hasDisplay ? "stub" : nil
        app.environment["BROWSER"] = try app.home.write("picky", "#!/bin/sh\ntest \"$1\" = https://example.com/2\n")
        try await app.withPane { pane in
            #expect(await pane.showsEveryStory())
            await pane.press("Enter")
            #expect(await pane.shows("picky failed"))
            await pane.press("Down", "Enter")
            #expect(await eventually { await pane.screen.contains(/Story 2.*\n.*· read/) })
            #expect(await pane.screen.ranges(of: "· read").count == 1)
        }
    }

    @Test(arguments: [("WAYLAND_DISPLAY", "wl-copy"), ("DISPLAY", "xsel")])
    func copiedIsSaidWhenAClipboardProgramHasTakenTheLink(variable: String, program: String) async throws {
        let app = try Installation()
        try app.home.write("bin/xclip", "#!/bin/sh\nexit 1\n")
        try app.home.write("bin/\(program)", "#!/bin/sh\ncat >\"$HOME/clipboard\"\n")
        app.environment["PATH"] = app.home["bin"] + ":/usr/bin:/bin"
        app.environment[variable] = "stub"
        try await app.withPane { pane in
            #expect(await pane.showsEveryStory())
            await pane.press("y")
            #expect(await pane.shows("Copied: https://example.com/3"))
            #expect(app.home.read("clipboard") == "https://example.com/3")
        }
    }

    @Test func aNotificationThatCannotBeShownIsReported() async throws {
        let app = try Installation()
        try await app.withPane("--notify on --alert swift") { pane in
            #expect(await pane.showsEveryStory())
            app.site.post("Swift")
            #expect(await pane.shows("allow-passthrough all"))
        }
        try app.home.write("bin/notify-send", "#!/bin/sh\nexit 1\n")
        app.environment["PATH"] = app.home["bin"] + ":/usr/bin:/bin"
        app.environment["DISPLAY"] = "stub"
        try await app.withPane("--notify on --alert zig") { pane in
            #expect(await pane.shows("live"))
            app.site.post("Zig")
            #expect(await pane.shows("notify-send failed"))
        }
    }

    @Test func aSaveThatCannotBeWrittenIsPrintedAtTheEnd() async throws {
        let app = try Installation()
        try app.home.write(".local/share/newsbell", "a file where the folder should be")
        try await app.withPane { pane in
            #expect(await pane.showsEveryStory())
            await pane.press("s", "q", "")
            #expect(await pane.shows("these were not kept:\nnewsbell: saved: Story 3 https://example.com/3"))
            await pane.press("echo status $?", "Enter")
            #expect(await pane.shows("status 1"))
        }
    }

    @Test func aPaneThatIsStoppedLeavesTheBellToALiveOneAndCanBeEnded() async throws {
        let app = try Installation()
        try await app.withPane("--alert swift") { stopped in
            try await app.withPane("--alert swift --interval 4 --tabs news") { live in
                for pane in [stopped, live] { #expect(await pane.showsEveryStory()) }
                await stopped.press("C-s")
                app.site.post("Swift")
                #expect(await eventually { live.bells == 1 })
                kill(stopped.processID, SIGTERM)
                #expect(await stopped.has("#{alternate_on} #{pane_current_command}", "0 sh"))
                #expect(stopped.bells == 0)
            }
        }
    }
}
