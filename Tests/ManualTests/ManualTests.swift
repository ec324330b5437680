import Foundation
import NewsbellApp
import NewsbellSettings
import Testing

@testable import TestSupport

/// `NEWSBELL_RECORD=1` writes the generated parts anew.
struct ManualTests {
    static let settings = SettingsTable.installed
    var usage: Usage { Usage(table: Self.settings) }

    static func code(_ text: String) -> String { "`\(text)`" }

    static func table(_ heading: [String], _ rows: [[String]]) -> String {
        ([heading, heading.map { _ in "---" }] + rows)
            .map { "| " + $0.map { $0.replacing("|", with: "\\|") }.joined(separator: " | ") + " |\n" }.joined()
    }

    static func names(_ heading: [String], _ rows: [Usage.Row]) -> String {
        table(
            heading,
            rows.map { [$0.names.map(code).joined(separator: ", "), $0.summary] })
    }

    /// Puts each text between `<!-- NAME -->` and the next `<!-- end -->`.
    func expect(_ page: String, toShow parts: [String: String]) throws {
        let path = "Resources/docs/\(page).md"
        var text = Project.read(path)
        for (name, part) in parts {
            let start = try #require(text.range(of: "<!-- \(name) -->\n")).upperBound
            let end = try #require(text[start...].range(of: "<!-- end -->")).lowerBound
            text.replaceSubrange(start..<end, with: "\n\(part)\n")
        }
        Project.expect(path, toHold: text)
    }

    @Test func theKeysPageFollowsTheKeymap() throws {
        let sections = KeySection.all.map { section in
            let rows = section.rows.map { [$0.keyNames.map(Self.code).joined(separator: " "), $0.summary] }
            return "## \(section.title)\n\n" + (section.note.map { "\($0)\n\n" } ?? "")
                + Self.table(["Keys", "Does"], rows)
        }
        try expect("keys", toShow: ["keys": sections.joined(separator: "\n")])
    }

    @Test func theCommandsPageFollowsTheTables() throws {
        let commands = Command.allCases.map { [Self.code("newsbell " + $0.synopsis), $0.summary] }
        let flags = Flag.general.map { [Self.code($0.synopsis), $0.summary] }
        try expect(
            "commands",
            toShow: [
                "feeds": Self.names(["Feed", "Stories"], usage.feeds),
                "commands": Self.table(["Command", "Does"], commands),
                "flags": Self.table(["Flag", "Does"], flags),
            ])
    }

    @Test func theSettingsPageFollowsTheTables() throws {
        let rows = Self.settings.all.map {
            [
                Self.code("\($0.name) = \($0.placeholder)") + ($0.isFileOnly ? " (file only)" : ""), $0.summary,
                $0.defaultValue.map(Self.code) ?? "none",
            ]
        }
        try expect(
            "settings",
            toShow: [
                "settings": Self.table(["Setting", "Meaning", "Default"], rows),
                "variables": Self.names(["Variable", "Meaning"], usage.variables),
            ])
    }

    @Test func theManPageFollowsTheTables() {
        Project.expect("Resources/man/newsbell.1", toHold: ManPage.text)
    }
}
