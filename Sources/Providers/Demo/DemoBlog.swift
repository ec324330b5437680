import FoundationEssentials
import NewsbellPlatform

/// An invented blog's Atom feed. The newest entry has its full text, and the others are teasers.
struct DemoBlog {
    private static let posts: [String: (name: String, titles: [String])] = [
        "tides": (
            "Slack Water",
            ["The clock that was almost right", "A year of reading the harbour wall", "Neap tides, drawn by hand"]
        ),
        "workbench": (
            "The Workbench", ["Sharpening a plane with a brick", "A vice from a car jack", "What glue remembers"]
        ),
        "smallweb": (
            "Small Web Weekly",
            ["Ten sites that fit on a postcard", "In praise of the guest book", "A search engine for one street"]
        ),
        "harbourradio": ("Harbour Radio", ["Episode 41: The ferry timetable", "Episode 40: Fog signals"]),
        "oldforge": ("Old Forge", ["Closing the forge for the winter"]),
    ]

    let host: String
    let start: Timestamp

    /// Nil for a site that the demo does not have.
    var feed: String? {
        let site = String(host.prefix { $0 != "." })
        guard let blog = Self.posts[site] else { return nil }
        let entries = blog.titles.enumerated().map { number, title in
            let silence: Seconds = site == "oldforge" ? 290 * .day : 0
            let date = Date(timeIntervalSince1970: start - silence - Seconds(number * 11 + site.count) * .hour)
            let recording =
                #"<link rel="enclosure" type="audio/mpeg" href="/\#(number).mp3" duration="\#(2520 - 300 * number)"/>"#
            let text = number == 0 ? DemoPage.text : "The feed gives only this first line, so the page follows…"
            return """
                <entry><id>\(site)-\(number)</id><title>\(title)</title><link href="/post-\(number)"/>\(site == "harbourradio" ? recording : "")
                <published>\(date.ISO8601Format())</published><content type="html"><![CDATA[\(text)]]></content></entry>
                """
        }
        return #"<feed xmlns="http://www.w3.org/2005/Atom"><title>\#(blog.name)</title>\#(entries.joined())</feed>"#
    }
}
