import Foundation
import Testing

@testable import TestSupport

struct ReadingTests {
    let installation: Installation

    init() throws {
        installation = try Installation()
        installation.site.put(3, ["url": installation.address("clock")])
        installation.site.publish("/clock", Data(Sample.page.utf8))
    }

    @Test func readPrintsMarkdownOrTheBodyAlone() async throws {
        let markdown = try await installation.newsbell("read", "3")
        #expect(markdown.output.hasPrefix("# The clock\n\nmossgrid · <http://127.0.0.1:"))
        #expect(markdown.output.contains("## Finding the fault"))

        let json = try await installation.newsbell("read", installation.address("clock"), "--json").output
        #expect(json.hasPrefix(#"{"title":"The clock","by":"mossgrid","time":null,"url":"http://127.0.0.1:"#))
        #expect(json.contains(#""text":"The harbour clock"#))

        let headers = installation.site.requests("/clock").flatMap(\.headers.keys)
        #expect(Set(headers) == ["Host", "User-Agent", "Accept", "Accept-Encoding"])
    }

    @Test func readFailsWhereThereIsNoArticle() async throws {
        installation.site.publish("/clock", Data("x".utf8), type: "video/mp4")
        let result = try await installation.newsbell("read", "3")
        #expect(result.status == 1)
        #expect(result.output == "")
        #expect(result.errors.hasSuffix("The link is a video, not an article\n"))
        #expect(try await installation.newsbell("read", "tides.example/clock").status == 2)
    }

    @Test func aStorySavedInTheReaderReadsOffline() async throws {
        try await installation.withPane { pane in
            #expect(await pane.shows("Story 3"))
            await pane.press("s")
            #expect(
                await eventually {
                    installation.home.read(".local/share/newsbell/newsbell.db").contains("Finding the fault")
                })
            await pane.press("q")
            #expect(await pane.shows("shell:\n"))
        }
        installation.site.fail()
        #expect(try await installation.newsbell("read", "3").output.contains("## Finding the fault"))
        #expect(
            try await installation.newsbell("list", "saved", "--json").output.hasSuffix(
                #""read":false,"saved":true}"# + "\n"))
    }

    @Test func anAddressOpensAsAnArticle() async throws {
        try await installation.withPane(installation.address("clock")) { pane in
            #expect(await pane.shows("Finding the fault"))
            await pane.press("q")
            #expect(await pane.shows("Story 3"))
        }
    }

    @Test func readPrintsASavedArticleAsItWas() async throws {
        _ = try await installation.newsbell("mark", "3", "saved")
        installation.site.publish("/clock", Data("This domain is for sale.".utf8), type: "text/plain")
        let result = try await installation.newsbell("read", "3")
        #expect(result.output.contains("## Finding the fault"))
        #expect(result.errors.contains("this is a copy from"))
    }

    @Test func aTypedPasswordIsNotStored() async throws {
        let address = installation.address("clock").replacing("//", with: "//me:hunter2@")
        #expect(try await installation.newsbell("read", address).status == 0)
        let cache = installation.home.read(".local/share/newsbell/cache.db")
        #expect(cache.contains("Finding the fault"))
        #expect(!cache.contains("hunter2"))
    }
}
