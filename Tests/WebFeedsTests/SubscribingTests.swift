import Foundation
import NewsbellMarkup
import NewsbellModel
import NewsbellProviderKit
import NewsbellSettings
import NewsbellWebFeeds
import Testing

@testable import TestSupport

struct SubscribingTests {
    func lines(importing text: String) throws -> [String] {
        try SubscriptionList(Array(text.utf8)).subscriptions.map(\.line)
    }

    @Test func newsboatsLinesAreTakenAndItsCommandsAreNot() throws {
        let urls =
            "\u{FEFF}# Mine\r\nhttps://a.example/feed \"two words\" ! \"~Own\" # why\r\n\"exec:~/run me\"\r\nquery:Unread:x\r\nnonsense"
        let list = try SubscriptionList(Array(urls.utf8))
        #expect(list.subscriptions.map(\.line) == [#"https://a.example/feed "two words" "~Own""#])
        #expect(
            list.skipped == [
                "line 3: exec: lines are never run", "line 4: query: lines are never run",
                "line 5: nonsense: not an http(s) address",
            ])
    }

    @Test(arguments: [
        "url,title\nhttps://a.example/1,One\nhttps://a.example/2,Two\nhttps://a.example/3,Three",
        "https://a.example/1;One\nhttps://a.example/2;Two",
        "#EXTM3U\nhttps://a.example/1.mp3\nhttps://a.example/2.MP3?id=2",
        "# Links\n\nhttps://a.example/\n\nSome prose.",
    ])
    func aTableAPlaylistOrProseIsRefused(text: String) {
        #expect(throws: UsageError.self) { try lines(importing: text) }
    }

    @Test func aMistypedLineOrACommaDoesNotCondemnAList() throws {
        let feeds = ["https://a.example/0,1.xml", "https://b.example/mp3"]
        #expect(try lines(importing: (feeds + ["c.example/feed"]).joined(separator: "\n")) == feeds)
    }

    @Test func foldersAreGroupsAndRawQuotesDoNoHarm() throws {
        let opml = """
            <opml><body><outline text="Sea"><outline text="North">
            <outline text="The "best" one" description="By <a href="https://a.example" rel="me">us</a>" xmlUrl="https://a.example/?a=1&b=2"/>
            </outline></outline><outline text="Land"><outline xmlUrl="https://a.example/?a=1&amp;b=2"/></outline></body></opml>
            """
        #expect(try lines(importing: opml) == [#"https://a.example/?a=1&b=2 Sea North Land "~The \"best\" one""#])
    }

    @Test(arguments: SeededRandom.seeds) func whatIsWrittenReadsBackTheSame(seed: Int) throws {
        var random = SeededRandom(seed)
        let pieces = ["<", "&amp;", "~", " #", "\\\"", "a"]
        for _ in 0..<100 {
            let groups = [random.text(pieces, upTo: 4), "g"]
            let subscription = try #require(
                Subscription(url: "https://a.example/#x", groups: groups, title: "T" + random.text(pieces, upTo: 6)))
            var text = SettingsText("")
            try text.make([SettingChange(name: "subscribe", value: subscription.line, kind: .add)], table: .installed)
            var draft = ConfigurationDraft(defaults: .standard(tabs: [.news]), catalog: .installed)
            try text.apply(to: &draft, table: SettingsTable.installed, path: "config")
            #expect(Subscription.all(in: draft.values.feeds.options) == [subscription])
            #expect(try lines(importing: SubscriptionList.opml(of: [subscription], titles: [:])) == [subscription.line])
        }
    }

    @Test(arguments: [("me@mail.example:p@ss", "me%40mail.example:p%40ss"), ("me:pa/ss", "me:pa%2Fss")])
    func aPasswordMayHoldAnySignAndCanBeChanged(written: String, escaped: String) throws {
        var options = ServiceOptions()
        options[all: .subscribe] = ["https://\(written)-old@a.example/feed sea"]
        options.subscribe(to: [try #require(Subscription(url: "https://\(written)@a.example/feed"))])
        #expect(options[all: .subscribe] == ["https://\(escaped)@a.example/feed sea"])
        #expect(Subscription.all(in: options).first?.name.wholeMatch(of: /https:..\*{3}\w{4}@a.example.feed/) != nil)
    }

    @Test func aFeedInTwoGroupsIsExportedInBothFolders() throws {
        let feeds = ["https://a.example/ sea land", "https://b.example/ land"].compactMap(Subscription.init(line:))
        let folders = try XMLFile(Array(SubscriptionList.opml(of: feeds, titles: [:]).utf8)).root.descendants {
            $0["text"] != nil && $0["xmlUrl"] == nil
        }
        #expect(
            folders.map { $0.children.map { $0["xmlUrl"] } } == [
                ["https://a.example/"], ["https://a.example/", "https://b.example/"],
            ])
    }

    @Test func aFolderThatOnlyWrapsItsFeedIsNoGroup() throws {
        let opml = """
            <opml><outline title="Sea"><outline title="Tides"><outline text="Tides" xmlUrl="feed:http://a.example/"/></outline>
            <outline xmlUrl="feed://b.example/"/></outline></opml>
            """
        #expect(try lines(importing: opml) == [#"http://a.example/ Sea "~Tides""#, "https://b.example/ Sea"])
    }
}
