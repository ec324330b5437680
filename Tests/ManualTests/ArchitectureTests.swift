import Foundation
import Testing

@testable import TestSupport

struct ArchitectureTests {
    struct SourceFile {
        let path: String
        let text: String

        /// `Base`, `Providers` and `UI` are folders of targets.
        var folder: String {
            let folders = path.split(separator: "/")
            return folders.prefix(["Base", "Providers", "UI"].contains(folders[0]) ? 2 : 1).joined(separator: "/")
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
        let sections = Project.read("Resources/docs/architecture.md").components(separatedBy: "\n## ")
        let rows = try #require(sections.first { $0.hasPrefix("Targets") }).matches(
            of: /(?m)^\| `([\w\/]+)` \|[^|]+\|([^|]*)\|$/)
        #expect(Set(rows.map { String($0.1) }) == Set(files.map(\.folder)))
        let targets = rows.map { String($0.1.split(separator: "/").last ?? "") }
        let basics: Set = ["Platform", "Text", "Model"]
        for (index, row) in rows.enumerated() {
            let imports = files.filter { $0.folder == row.1 }.flatMap(\.imports).map {
                String($0.trimmingPrefix("Newsbell"))
            }
            let found = Set(imports).intersection(targets)
            let named = Set(row.2.matches(of: /`(\w+)`/).map { String($0.1) })
            let stated = row.2.contains("All but") ? Set(targets[..<index]).subtracting(named) : named
            #expect(found.subtracting(basics) == stated.subtracting(basics), "\(row.1)")
            #expect(found.isSubset(of: targets[..<index]), "\(row.1)")
        }
    }

    @Test func nothingImportsTheWholeOfFoundation() {
        #expect(
            files.filter { $0.imports.contains("Foundation") }.map(\.path) == [], "it triples the size of the binary")
    }

    @Test func onlyOneTargetNamesLinuxsLibrary() {
        #expect(
            Set(files.filter { !$0.imports.isDisjoint(with: ["Glibc", "CLibc"]) }.map(\.folder)) == ["Base/Platform"])
    }

    @Test func theEnginesAndTheScreensNameNoService() {
        let general = files.filter {
            ["Model", "Engine", "UI/Screens", "UI/Widgets"].contains($0.folder)
        }
        #expect(general.count > 100)
        #expect(general.filter { $0.text.contains(/(?i)hacker ?news|newsapi|algolia/) }.map(\.path) == [])
    }
}
