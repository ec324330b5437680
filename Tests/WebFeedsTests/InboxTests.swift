import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellScreens
import NewsbellSettings
import NewsbellSync
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets
import Testing

@testable import TestSupport

/// The tree of subscriptions, on a real library.
struct InboxTests {
    static let forge = "https://forge.example/feed"
    let blogs = Blogs(Blogs.tides + " Sea ~Tides", Blogs.bench + " SEA Wood ~Bench", forge + " ~Forge")

    init() async {
        func posts(_ numbers: Int...) -> [Blogs.Post] {
            numbers.map { number in
                var post = Blogs.Post.numbered(number)
                post.text = String(repeating: "A whole post. ", count: 60)
                return post
            }
        }
        blogs.publish(Blogs.bench, posts(4, 5, 1))
        blogs.site.fail("forge", status: 404)
        await blogs.load(posts(1, 2, 3))
    }

    func inbox(hidesRead: Bool = false) async -> TestPane {
        let pane = await blogs.reader(tabs: [.news]) { $0.hidesRead = hidesRead }
        await pane.press("W")
        await pane.runLoads()
        return pane
    }

    /// Each row's title and count, with `>` on the selected one.
    func rows(of pane: TestPane) -> [String] {
        pane.screen.split(separator: "\n").dropFirst(2).prefix { !$0.hasPrefix("─") }.compactMap { line in
            guard let title = line.firstMatch(of: /[A-Z]\w+/) else { return nil }
            let count = line.firstMatch(of: /\s{3}(\d+) *$/)?.1 ?? "0"
            return (line.hasPrefix("▌") ? ">" : "") + title.0 + " " + count
        }
    }

    @Test func groupsCountALinkOnceAndTroubleShows() async {
        let pane = await inbox()
        #expect(rows(of: pane) == [">All 5", "Sea 5", "Tides 3", "Bench 3", "Wood 3", "Bench 3", "Forge 0"])
        #expect(pane.screen.contains("5 unread"))
        #expect(pane.screen.contains("404 since"))
        #expect(pane.screen.contains("silent since November 2023"))
    }

    @Test func markingIsLiveAndCanBeUndone() async {
        let pane = await inbox()
        await pane.press("n", "R")
        #expect(rows(of: pane) == ["All 2", "Sea 2", ">Tides 0", "Bench 2", "Wood 2", "Bench 2", "Forge 0"])
        await pane.press("U")
        #expect(rows(of: pane).prefix(3) == ["All 5", "Sea 5", ">Tides 3"])
    }

    @Test func withHideReadAFeedStaysUntilTheCursorLeavesIt() async {
        let pane = await inbox(hidesRead: true)
        await pane.press("n", "R")
        #expect(rows(of: pane) == ["All 2", "Sea 2", ">Tides 0", "Bench 2", "Wood 2", "Bench 2"])
        await pane.press("n")
        #expect(rows(of: pane) == ["All 2", "Sea 2", ">Bench 2", "Wood 2", "Bench 2"])
    }

    @Test func foldsAreRememberedAndFindReachesIntoThem() async {
        let first = await inbox()
        await first.press("n", .left)
        for case .store(let change) in first.effects { blogs.library.mark(change) }
        await blogs.library.flush()
        await first.stop()
        let pane = await inbox()
        #expect(rows(of: pane) == [">All 5", "Sea 5", "Wood 3", "Bench 3", "Forge 0"])
        await pane.type("/tid")
        #expect(rows(of: pane) == [">Tides 3"])
        await pane.press(.enter, .enter)
        #expect(pane.screen.contains("Post 2"))
        await pane.press("q")
        #expect(rows(of: pane).contains(">Tides 3"))
    }

    @Test func aRemovalCanBeUndone() async {
        let pane = await inbox()
        await pane.press("n", "d")
        #expect(rows(of: pane) == ["All 3", "SEA 3", ">Bench 3", "Wood 3", "Bench 3", "Forge 0"])
        await pane.press("U")
        #expect(rows(of: pane).contains(">Tides 3"))
    }

    @Test func anUndoPutsBackAFeedsLinesAsTheyWereWritten() throws {
        var earlier = ServiceOptions()
        earlier[all: .subscribe] = [Self.forge + #" "iron""#, Self.forge + "  old"]
        let subscription = try #require(Subscription.all(in: earlier).first)
        var options = earlier
        options.remove(subscription)
        options.restore(subscription, from: earlier)
        #expect(options == earlier)
    }

    @Test func anEditedFeedKeepsItsEntriesAndMarks() async {
        let pane = await inbox()
        await pane.press("n", .enter, "u", "q", "e")
        await pane.type("way")
        await pane.press(.tab)
        await pane.type(", long reads")
        await pane.press(.tab)
        await pane.type("2")
        blogs.publish(Blogs.tides + "2", [.numbered(3)])
        await pane.press(.enter)
        await pane.runLoads()
        let line = Blogs.tides + #"2 Sea "long reads" "~Tidesway""#
        #expect(pane.reader.configuration.feeds.options[all: .subscribe].last == line)
        #expect(rows(of: pane).contains(">Tidesway 2"))
    }

    @Test func anEditOfTheAddressStaysInItsLineAndKeepsItsSecret() throws {
        let old = "https://a.example/?token=hush"
        let new = (old.maskingSecrets + "&all").restoringSecrets(of: old)
        var text = SettingsText("subscribe = \(old) # mine\nbell = off\n")
        let changes = [(old, SettingChange.Kind.remove), (new, .add)].map {
            SettingChange(name: "subscribe", value: $0, kind: $1)
        }
        try text.make(changes, table: .installed)
        #expect(text.text == "subscribe = \(old)&all # mine\nbell = off\n")
    }

    @Test func spaceAloneReadsEveryFeed() async {
        let pane = await inbox()
        await pane.press("n")
        for _ in 0..<14 {
            await pane.press(" ")
            await pane.runLoads()
        }
        #expect(await blogs.readTitles().count == 5)
        #expect(rows(of: pane).first == "All 0")
    }

    @Test(arguments: [false, true]) func oneKeyOpensEachUnreadEntryOfEveryFeed(hidesRead: Bool) async {
        let pane = await inbox(hidesRead: hidesRead)
        await pane.press("n", .enter, "j", "u", "g", " ")
        for readCount in 3...5 {
            await pane.press("n")
            await pane.runLoads()
            #expect(pane.screen.contains("A whole post."))
            #expect(await blogs.readTitles().count == readCount)
        }
        await pane.press("n")
        #expect(pane.screen.contains("All is read"))
        #expect(rows(of: pane).first?.hasSuffix("All 0") == true)
    }

    @Test func theEndOfAGroupOpensNoneOfItsFeedsAgain() async {
        let pane = await inbox()
        await pane.press("j", .enter, " ", "n", "n", "n", "n", "n")
        #expect(pane.screen.contains("All is read"))
        #expect(rows(of: pane).prefix(2) == ["All 0", ">Sea 0"])
    }

    @Test func keysTypedAheadOpenNoEntryTwice() async {
        let pane = await inbox()
        await pane.press("n", .enter, " ")
        await pane.pressAtOnce(["n", "n", "n", "n"])
        #expect(await blogs.readTitles().count == 5)
    }
}
