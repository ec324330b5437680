import NewsbellHTTP
import NewsbellMarkup
import NewsbellProviderKit
import NewsbellText

/// Finds the date on which a page was published.
enum PageDate {
    private static let metaNames: [String] = [
        "article:published_time", "datepublished", "og:published_time", "article:published", "article.published",
        "pubdate", "publishdate", "publish-date", "publish_date", "parsely-pub-date", "sailthru.date",
        "citation_publication_date", "citation_date", "dc.date.issued", "dcterms.issued", "dcterms.created",
        "dc.date", "dcterms.date", "date",
    ]
    private static let changeNames: [String] = ["article:modified_time", "datemodified", "og:updated_time"]

    /// The date in the page's metadata.
    static func stated(meta: [String: String], records: [LenientObject]) -> Int? {
        // A record with a headline is the article's. Others may describe the site, or a video in the text.
        let ordered = records.filter { $0.text("headline") != nil } + records.filter { $0.text("uploadDate") == nil }
        let recorded = ordered.compactMap { $0.text("datePublished") ?? $0.text("dateCreated") }
        let named = metaNames.map { meta[$0] }
        return (named.prefix(1) + recorded + named).lazy.compactMap { $0.flatMap(time) }.first
    }

    /// The date of the last change, for a page that gives no other.
    static func changed(meta: [String: String], records: [LenientObject]) -> Int? {
        let written = changeNames.compactMap { meta[$0] } + records.compactMap { $0.text("dateModified") }
        return written.lazy.compactMap(time).first
    }

    /// The marked date that stands nearest to the headline. Comments and teasers have dates of their own.
    static func shown(in page: Region, headline: Region?) -> Int? {
        var marked: [Region] = []
        var waiting = [page]
        while let region = waiting.popLast() {
            let isApart =
                region.label == .comments || region.isTeaser || ["aside", "nav"].contains(region.element.name)
            guard !isApart || headline.map(region.contains) == true else { continue }
            if region.element.name == "time" || isPublication(region.element), region.length < 100 {
                marked.append(region)
            }
            waiting += region.children
        }
        func rank(_ region: Region) -> (Int, Int) {
            (isPublication(region.element) ? 0 : 1, abs(region.position - (headline?.position ?? 0)))
        }
        let elements = marked.sorted { rank($0) < rank($1) }.prefix(10).map(\.element)
        return elements.flatMap { [$0["datetime"], $0["content"], $0["title"], $0.text] }
            .lazy.compactMap { $0.flatMap(time) }.first
    }

    private static func isPublication(_ element: Element) -> Bool {
        if element["itemprop"]?.contains("datePublished") == true || element["pubdate"] != nil { return true }
        return element["class"]?.hasSuffix("published") == true
    }

    /// Reads ISO 8601, and English forms such as "March 5th, 2026".
    private static func time(_ written: String) -> Int? {
        let text = written.limited(to: 100).cleanedLine
        if let time = unixTime(ofISODate: text.replacing("/", with: "-")) { return time.asTime }
        if let time = unixTime(ofMailDate: text) { return time.asTime }
        // libcurl knows only short names and bare numbers, and takes no other words.
        let words = text.split { $0 == " " || $0 == "," }.map { word in
            word.first?.isNumber == true ? word.prefix(while: \.isNumber) : word.prefix(3)
        }
        guard let year = words.firstIndex(where: { $0.count == 4 }) else { return nil }
        return unixTime(ofMailDate: words[...year].suffix(3).joined(separator: " "))?.asTime
    }
}
