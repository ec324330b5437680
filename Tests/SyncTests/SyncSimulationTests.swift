import Foundation
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import TestSupport

/// Three machines and a phone mark at random, while messages get lost, files come late or cut, and programs crash.
/// Two machines have the server and the folder, and the third has the folder alone.
final class SyncSimulationTests {
    private let server: FakeReaderServer
    private let folders = [Scratch(), Scratch(), Scratch()]
    private var machines: [Machine] = []
    private var random = SeededRandom(0)
    private var postCount = 6
    /// The marks that were set by one device, and never touched by any other step.
    private var sureSaves: Set<String> = []
    private let stories = (1...4).map { Story.linked($0, "Story \($0)") }

    init() {
        server = FakeReaderServer()
    }

    @Test(arguments: SeededRandom.seeds) func allAgreeInTheEnd(seed: Int) async throws {
        random = SeededRandom(seed)
        machines = folders.enumerated().map { Machine(server: $0 < 2 ? server : nil, folder: $1.path) }
        server.subscribe(Blogs.tides)
        server.crawl(1...postCount)
        try await settle()
        let faults = Locked(SeededRandom(seed))
        server.state.withLock { state in
            state.losesReply = { _ in faults.withLock { $0.number(1...12) == 1 } }
            state.before = { call in
                switch faults.withLock({ $0.number(1...25) }) {
                case 1: HTTPResponse(status: 502)
                case 2 where call == "stream/items/ids": FakeReaderServer.text(#"{"itemRefs":[]}"#)
                default: nil
                }
            }
        }
        for _ in 1...150 { try await step() }
        server.state.withLock { ($0.before, $0.losesReply) = (nil, { _ in false }) }
        try await settle()

        let expected = await states(on: machines[0])
        for machine in machines {
            #expect(await machine.titles.count == postCount)
            #expect(await machine.read == server.read)
            #expect(await machine.saved.filter { $0.hasPrefix("Post") } == server.starred.sorted())
            #expect(await states(on: machine) == expected)
            #expect(await machine.syncServer().tally == SyncTally())
            #expect(await machine.syncFolder().tally == SyncTally())
        }
        #expect(sureSaves.isSubset(of: server.starred))
        #expect(server.starred.union(server.read).subtracting(sureSaves).isSubset(of: (1...6).map { "Post \($0)" }))
    }

    private func step() async throws {
        let machine = random.pick(machines)
        let isSet = random.number(1...3) > 1
        let title = "Post \(random.number(1...6))"
        switch random.number(1...16) {
        case 1...3: try await machine.set(random.pick([.read, .saved]), isSet, title)
        case 4...5: await machine.set(random.pick(SyncedMark.allCases), isSet, random.pick(stories))
        case 6: server.change(title) { $0.isRead = isSet }
        case 7: server.change(title) { $0.isStarred = isSet }
        case 8...9: await machine.syncServer(random.pick([.changes, .everything]))
        case 10...11: await machine.syncFolder()
        case 12...13: try carry(from: random.number(0...2), to: random.number(0...2), isCut: random.number(1...4) == 1)
        case 14:
            await machine.restart()
            machine.clock.setWallClock(by: Double(random.number(0...100_000)))
        case 15: server.state.withLock { $0.auth += "0" }
        default: try await saveANewEntry(on: machine)
        }
    }

    private func saveANewEntry(on machine: Machine) async throws {
        postCount += 1
        server.crawl([postCount])
        await fetch(on: machine)
        let title = "Post \(postCount)"
        guard random.number(0...1) == 0, await machine.titles.contains(title) else { return }
        try await machine.set(.saved, true, title)
        sureSaves.insert(title)
    }

    private func fetch(on machine: Machine) async {
        if machine === machines[2] {
            await machine.poll((1...postCount).map { .numbered($0) })
        } else {
            await machine.syncServer()
        }
    }

    /// Copies every file, as a careless program would: an old copy may even replace a machine's own newer one.
    private func carry(from source: Int, to target: Int, isCut: Bool = false) throws {
        for name in folders[source].names where source != target {
            let text = folders[source].read(name)
            guard text != folders[target].read(name) else { continue }
            try folders[target].write(name, isCut ? String(text.prefix(text.count / 2)) : text)
        }
    }

    private func settle() async throws {
        for _ in 1...4 {
            for (index, machine) in machines.enumerated() {
                await fetch(on: machine)
                await machine.syncFolder()
                for other in folders.indices { try carry(from: index, to: other) }
            }
        }
    }

    private func states(on machine: Machine) async -> [[Bool]] {
        let marks = await machine.library.marks(of: stories)
        return stories.map { [marks[$0.id].isRead, marks[$0.id].isHidden, marks[$0.id].isSaved] }
    }
}
