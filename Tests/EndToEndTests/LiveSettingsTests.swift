import Foundation
import Testing

@testable import TestSupport

@Suite(.serialized) struct LiveSettingsTests {
    @Test func anEditTakesEffectHoweverItIsSaved() async throws {
        let app = try Installation()
        let link = app.home[".config/newsbell/config"]
        try await app.withPane { pane in
            #expect(await pane.shows("Story 1"))
            // Not even its folder was there at the start.
            try app.home.write(".config/newsbell/config", "tabs = news, jobs")
            #expect(await pane.shows("news   jobs"))

            try "tabs = news, best".write(toFile: link, atomically: false, encoding: .utf8)
            #expect(await pane.shows("news   best"))

            unlink(link)
            symlink(try app.home.write("dotfiles/config", "tabs = news, ask"), link)
            #expect(await pane.shows("news   ask"))

            try app.home.write("dotfiles/config", "tabs = news, show\nbell = loud")
            #expect(await pane.shows("config:2: bell"))
            #expect(await pane.screen.contains("news   ask"))

            try app.home.write("dotfiles/config", "tabs = news, show")
            #expect(await pane.shows("news   show"))
            #expect(await !pane.screen.contains("config:2"))
        }
    }

    @Test func whatOnePaneSetsAtItsPromptTheOtherFollows() async throws {
        let app = try Installation()
        try app.home.write(".config/newsbell/config", "# mine\n")
        try await app.withPane { first in
            try await app.withPane { second in
                #expect(await second.shows("Story 2"))
                #expect(await first.shows("Story 2"))
                await first.press(":mute \"story 2\"", "Enter")
                #expect(await eventually { await !second.screen.contains("Story 2") })
            }
        }
        #expect(app.home.read(".config/newsbell/config") == "# mine\nmute = \"story 2\"\n")
    }

    @Test(arguments: [SIGTERM, SIGSEGV]) func theMouseIsGivenBackHoweverTheReaderEnds(signal: Int32) async throws {
        try await Installation().withPane("--mouse on") { pane in
            #expect(await pane.has("#{mouse_any_flag}", "1"))
            kill(pane.processID, signal)
            #expect(await pane.has("#{mouse_any_flag} #{alternate_on}", "0 0"))
        }
    }
}
