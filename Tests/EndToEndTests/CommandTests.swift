import Foundation
import Testing

@testable import TestSupport

@Suite(.serialized) struct CommandTests {
    @Test func listPrintsTextOrJSONAndAdmitsAPartialResult() async throws {
        let app = try Installation()
        app.site.state.withLock { $0.items[3] = ["id": 3, "title": "Bare \"\u{1B}&amp;"] }
        let json = try await app.newsbell("list", "--json", "--limit", "1")
        #expect(
            json.output
                == #"{"id":"3","title":"Bare \"&","url":null,"by":null,"time":null,"score":null,"comments":null,"#
                + #""site":null,"text":null,"read":false,"saved":false}"# + "\n")
        #expect(
            try await app.newsbell("--feed", "top").output.hasPrefix(
                "Story 1  (1 point · poster · 10m ago · id 1)  https://example.com/1\n"))
        app.site.fail("item/2")
        let partial = try await app.newsbell("list")
        #expect(partial.status == 1)
        #expect(partial.output.count { $0 == "\n" } == 2)
        #expect(partial.errors == "newsbell: cannot get 1 story: HTTP 500\n")
    }

    @Test func nothingToPrintBecauseOfAFaultIsAFailure() async throws {
        let app = try Installation()
        app.site.fail("item/", status: 200, body: "null")
        #expect(try await app.newsbell("list").status == 1)
        let path = ".local/share/newsbell/newsbell.db"
        try app.home.write(path, String(repeating: "junk", count: 1000))
        #expect(try await app.newsbell("status").errors.contains("damaged"))
        #expect(app.home.read(path).hasPrefix("junk"))
        let saved = try await app.newsbell("list", "saved")
        #expect(saved.status == 1)
        #expect(saved.errors.contains("kept as newsbell.db.damaged-1"))
    }

    @Test func commentsPrintInDisplayOrder() async throws {
        let app = try Installation()
        app.site.reply(to: app.site.reply(to: 1, "One<p>Two", ["time": 5]), "Reply", ["time": 6])
        let json = try await app.newsbell("comments", "https://news.ycombinator.com/item?id=1", "--json")
        #expect(
            json.output == """
                {"id":"4","parent":"1","depth":0,"by":"poster","time":5,"text":"One\\n\\nTwo"}
                {"id":"5","parent":"4","depth":1,"by":"poster","time":6,"text":"Reply"}

                """)
        #expect(try await app.newsbell("comments", "1").output.contains("│ Reply\n"))
        #expect(try await app.newsbell("1").output.contains("│ Reply\n"))
        #expect(
            try await app.newsbell("comments", "99") == (1, "", "newsbell: Hacker News has no item 99; check the id\n"))
    }

    @Test func watchOutlivesAnOutageAndEndsWithItsPipe() async throws {
        let app = try Installation()
        let environment = app.environment
        let site = app.site
        async let watch = run(
            ["sh", "-c", "\(Installation.binary) watch --interval 1 | head -2"], environment: environment)
        #expect(await eventually { site.requests("newstories").count > 1 })
        site.post("Before")
        #expect(await eventually { !site.requests("item/4").isEmpty })
        site.fail("newstories")
        site.forgetRequests()
        #expect(await eventually { site.requests("newstories").count > 3 })
        site.post("After")
        site.fault = nil
        let result = try await watch
        #expect(result.output.split(separator: "\n").map { $0.prefix { $0 != " " } } == ["Before", "After"])
        #expect(result.errors == "newsbell: cannot get news: HTTP 500\n")
    }

    @Test func sourcesNeedAKeyAndOneRequest() async throws {
        let app = try Installation()
        #expect(try await app.newsbell("sources").errors.contains("NEWSAPI_KEY"))
        app.environment["NEWSAPI_KEY"] = "secret"
        #expect(try await app.newsbell("sources", "gaz").output.hasPrefix("gazette "))
        #expect(
            try await app.newsbell("sources", "--json", "--country", "gb").output.contains(
                #""name":"The Bare","description":null"#))
        #expect(app.site.requests("sources").count == 1)
    }

    @Test func mistakesExitWithTwoAndStatusTouchesNothing() async throws {
        let app = try Installation()
        #expect(try await app.newsbell("status") == (0, "", ""))
        #expect(app.site.requests().isEmpty)
        #expect(try await app.newsbell("--nope").status == 2)
        let path = try app.home.write(".config/newsbell/config", "\nbel = off\n")
        #expect(
            try await app.newsbell("list") == (
                2, "", "newsbell: \(path):2: unknown setting \"bel\"; did you mean bell?\n"
            ))
        app.environment["TERM"] = "no-such-terminal"
        let result = try await run(
            ["script", "-qec", "\(Installation.binary) --demo", "/dev/null"], environment: app.environment)
        #expect(result.status == 1)
        #expect(result.output.contains("unknown terminal type"))
    }

    @Test func bashCompletes() async throws {
        let script =
            "source <(\(Installation.binary) completions bash); COMP_WORDS=(newsbell --bell a); COMP_CWORD=2; _newsbell; echo ${COMPREPLY[*]}"
        #expect(try await run(["bash", "-c", script]).output == "all alerts\n")
    }
}
