import Foundation
import NewsbellApp
import NewsbellArticles
import NewsbellModel
import Testing

struct HighlighterTests {
    private let code = "def f(x):\n\treturn \"a<b & é\" # see https://tides.example/\n\nf(1)"

    private func tokens(_ colors: ColoredCode?) throws -> [CodeToken: String] {
        let runs = try #require(colors).applied(to: Document.Run(code).withAddressesLinked)
        #expect(runs.text == code)
        #expect(runs.compactMap(\.address) == ["https://tides.example/"])
        return runs.reduce(into: [:]) { if case .token(let token) = $1.style { $0[token, default: ""] += $1.text } }
    }

    @Test func highlightColorsALanguageThatThePageNames() async throws {
        let highlighter = Highlighter(desktop: Desktop(environment: ProcessInfo.processInfo.environment))
        let tokens = try tokens(await highlighter.colors(of: code, language: "python"))
        #expect(
            (tokens[.keyword], tokens[.string], tokens[.number], tokens[.comment]) == (
                "defreturn", "\"a<b & é\"", "1", "# see "
            ))
        #expect(await highlighter.colors(of: code, language: "nosuchlanguage") == nil)
        #expect(await highlighter.colors(of: code, language: "evil.lang") == nil)
    }

    @Test func batColorsWhatHighlightDoesNotKnow() async throws {
        let highlighter = Highlighter(desktop: Desktop(environment: ProcessInfo.processInfo.environment))
        #expect(try tokens(await highlighter.colors(of: code, language: "rpy"))[.keyword] == "defreturn")
    }

    @Test(arguments: ["rm -rf /\n", "let x\u{1B}]0;title\u{07}\n", "let\n", "let x\nmore\n"])
    func aProgramThatChangesTheTextGivesNoColors(output: String) {
        #expect(ColoredCode(batOutput: "\u{1B}[35mlet\u{1B}[0m x\n", code: "let x") != nil)
        #expect(ColoredCode(batOutput: output, code: "let x") == nil)
        #expect(ColoredCode(highlightOutput: output, code: "let x") == nil)
    }
}
