import Foundation
import Testing

@testable import TestSupport

/// The recipes are taken from the manual, so that it cannot show one that does not work.
@Suite(.serialized) struct ScriptTests {
    static let hostileTitle = "Swift $(touch ~/hacked) `id` \"; -rf"

    func recipe(_ name: String) throws -> String {
        let page = Project.read("Resources/docs/scripts.md")
        let start = try #require(page.range(of: "<!-- recipe: \(name) -->\n")).upperBound
        return page[start...].split(separator: "\n").dropFirst().prefix { $0 != "```" }.joined(separator: "\n") + "\n"
    }

    func runInShell(_ script: String, _ app: Installation, variables: [String: String] = [:]) async throws -> String {
        let folder = URL(filePath: Installation.binary).deletingLastPathComponent().path
        let result = try await run(
            ["sh", "-c", "PATH=\(folder):$PATH\n" + script], environment: app.environment.merging(variables) { $1 })
        #expect(result.errors == "")
        return result.output
    }

    @Test func ofTwoPanesOnePushesAnAlertAndItsTitleStaysText() async throws {
        let app = try Installation()
        let push = try app.home.write("push", "#!/bin/sh\nprintf '%s\\n' \"$@\" >>~/pushed\n")
        try app.home.write(".config/newsbell/config", "alert = swift\n" + recipe("push").replacing("push", with: push))
        try await app.withPane { first in
            try await app.withPane { second in
                #expect(await first.shows("Story 1"))
                #expect(await second.shows("Story 1"))
                for title in [Self.hostileTitle, "Swift again"] {
                    app.site.post(title)
                    #expect(await first.shows("! " + title))
                    #expect(await second.shows("! " + title))
                }
                #expect(await eventually { app.home.read("pushed").contains("again") })
            }
        }
        #expect(
            app.home.read("pushed")
                == "\(Self.hostileTitle)\nhttps://example.com/4\nSwift again\nhttps://example.com/5\n")
        #expect(access(app.home["hacked"], F_OK) != 0)
    }

    @Test func aKeyAddsABookmarkAndASlowOrFailingCommandHoldsNothingUp() async throws {
        let app = try Installation()
        let others = "bind = e run echo noise; echo no luck >&2; exit 3\nbind = E run cat ~/never\n"
        mkfifo(app.home["never"], 0o600)
        try app.home.write(".config/newsbell/config", recipe("bookmark") + others)
        try await app.withPane { pane in
            #expect(await pane.shows("Story 3"))
            await pane.press("E", "B")
            #expect(await eventually { app.home.read("bookmarks.tsv") == "https://example.com/3\tStory 3\n" })
            await pane.press("e")
            #expect(await pane.shows("status 3: no luck"))
            close(open(app.home["never"], O_WRONLY))
        }
    }

    @Test func thePickerSavesWhatWasPicked() async throws {
        let app = try Installation()
        _ = try await runInShell(recipe("picker"), app, variables: ["FZF_DEFAULT_OPTS": "--filter 2"])
        let saved = try await app.newsbell("list", "saved").output
        #expect(saved.matches(of: /Story \d/).map(\.output) == ["Story 2"])
    }

    @Test func theRecipesWithJQ() async throws {
        let app = try Installation()
        app.site.put(2, ["score": 101])
        app.site.reply(to: 1, "First", ["by": "oxbow"])
        #expect(try await runInShell(recipe("popular"), app) == "101\tStory 2\n")
        #expect(try await runInShell(recipe("writers"), app).hasSuffix(" 1 oxbow\n"))
    }

    @Test func marksAreSetAndTakenBack() async throws {
        let app = try Installation()
        for (mark, fields) in [
            ("read", #""read":true,"saved":false"#), ("saved", #""read":true,"saved":true"#),
            ("unread", #""read":false,"saved":true"#), ("unsaved", #""read":false,"saved":false"#),
        ] {
            #expect(try await app.newsbell("mark", "3", mark).status == 0)
            #expect(try await app.newsbell("list", "--limit", "1", "--json").output.contains(fields))
        }
        #expect(try await app.newsbell("mark", "999", "saved").status == 1)
        #expect(try await app.newsbell("mark", "3", "starred").status == 2)
    }
}
