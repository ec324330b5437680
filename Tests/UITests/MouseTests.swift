import NewsbellModel
import NewsbellWidgets
import Testing

@testable import NewsbellScreens
@testable import TestSupport

struct MouseTests {
    func fixture(columns: Int = 80) async -> ScreenFixture {
        let fixture = await ScreenFixture(columns: columns)
        await fixture.saveSettings("mouse = on")
        return fixture
    }

    /// Points at the last place on the screen that shows the text.
    func point(_ kind: MouseReport.Kind = .click, at text: String, in fixture: ScreenFixture) async throws {
        let lines = fixture.reader.frame.lines.map(\.text)
        let row = try #require(lines.lastIndex { $0.contains(text) })
        let start = try #require(lines[row].firstRange(of: text)).lowerBound
        await fixture.press(.mouse(MouseReport(kind, column: lines[row][..<start].count, row: row)))
    }

    @Test func itDoesNothingUntilItIsTurnedOn() async throws {
        let fixture = await ScreenFixture()
        let before = fixture.screen
        try await point(at: "Flags", in: fixture)
        #expect(fixture.screen == before)
    }

    @Test func oneClickSelectsARowAndASecondOpensIt() async throws {
        let fixture = await fixture()
        let opening = Effect.open("https://www.example.com/3", reading: Sample.stories[3])
        try await point(at: "Flags", in: fixture)
        #expect(!fixture.effects.contains(opening))
        try await point(at: "Flags", in: fixture)
        #expect(fixture.effects.contains(opening))
    }

    @Test func aClickOnATabShowsIt() async throws {
        let fixture = await fixture()
        try await point(at: "digest", in: fixture)
        #expect(fixture.screen.contains("River ferry"))
    }

    @Test func aClickOnALinkInTheSidePaneOpensIt() async throws {
        let fixture = await fixture(columns: 170)
        await fixture.wait(1)
        try await point(at: "https://example.com/notes", in: fixture)
        #expect(fixture.effects.contains(.open("https://example.com/notes")))
    }

    @Test func aClickOpensAFold() async throws {
        let fixture = await fixture()
        await fixture.press("c", "z")
        #expect(!fixture.screen.contains("Try this"))
        try await point(at: "2 replies", in: fixture)
        #expect(fixture.screen.contains("Try this"))
    }

    @Test func theWheelScrollsThePaneUnderThePointer() async throws {
        let fixture = await fixture(columns: 170)
        await fixture.wait(1)
        for _ in 0..<5 { try await point(.wheelDown, at: "Paragraph", in: fixture) }
        #expect(!fixture.screen.contains("First. See"))
        #expect(fixture.screen.contains(/▌.*A linker/))
    }
}
