import Foundation
import Testing

@testable import TestSupport

struct ArchitectureTests {
    struct SourceFile {
        let path: String
        let text: String

        /// `System` and `Services` are folders of targets.
        var target: String {
            let folders = path.split(separator: "/").map(String.init)
            return ["System", "Services"].contains(folders[0]) ? folders[1] : folders[0]
        }

        var imports: Set<String> { Set(text.matches(of: /(?m)^(?:@_exported )?import (\w+)/).map { String($0.1) }) }
    }

    let files: [SourceFile]

    init() throws {
        let paths = try FileManager.default.subpathsOfDirectory(atPath: Project.root.appending(path: "Sources").path)
        files = paths.filter { $0.hasSuffix(".swift") }.map {
            SourceFile(path: $0, text: Project.read("Sources/\($0)"))
        }
    }

    @Test func targetsImportWhatTheArchitecturePageSays() throws {
        let targets = Set(Project.read("Package.swift").matches(of: /name: "(\w+)"/).map { String($0.1) })
        var found: [String: Set<String>] = [:]
        for file in files {
            found[file.target, default: []].formUnion(file.imports.intersection(targets))
        }
        let sections = Project.read("Resources/docs/architecture.md").components(separatedBy: "\n## ")
        let table = try #require(sections.first { $0.hasPrefix("Targets") })
        let rows = table.matches(of: /(?m)^\| `(\w+)` \|[^|]+\|([^|]*)\|$/)
        let stated = rows.map { (String($0.1), Set($0.2.matches(of: /`(\w+)`/).map { String($0.1) })) }
        #expect(found == Dictionary(uniqueKeysWithValues: stated))
    }

    @Test func nothingImportsTheWholeOfFoundation() {
        #expect(
            files.filter { $0.imports.contains("Foundation") }.map(\.path) == [], "it triples the size of the binary")
    }

    @Test func onlyOneTargetNamesLinuxsLibrary() {
        #expect(
            Set(files.filter { !$0.imports.isDisjoint(with: ["Glibc", "CLibc"]) }.map(\.target)) == ["SystemCalls"])
    }

    @Test func theEnginesAndTheScreensNameNoService() {
        let general = files.filter {
            ["NewsModel", "FeedEngine", "Discussions", "Screens", "TerminalUI"].contains($0.target)
        }
        #expect(general.filter { $0.text.contains(/(?i)hacker ?news|newsapi|algolia/) }.map(\.path) == [])
    }
}
