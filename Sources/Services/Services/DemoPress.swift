import Feeds
import FoundationEssentials
import Text

/// An invented NewsAPI.
struct DemoPress {
    private static let publishers: [(id: String, name: String, country: String)] = [
        ("harbor-ledger", "Harbor Ledger", "us"), ("daily-meridian", "Daily Meridian", "us"),
        ("prairie-signal", "Prairie Signal", "us"), ("fenland-courier", "Fenland Courier", "gb"),
    ]

    let start: Timestamp

    var sources: JSON {
        let sources = Self.publishers.map { publisher in
            JSON(fields: [
                "id": JSON(publisher.id), "name": JSON(publisher.name), "url": JSON("https://\(publisher.id).example"),
                "description": JSON("\(publisher.name) is an invented publisher, here to show this page."),
                "category": JSON("general"), "language": JSON("en"), "country": JSON(publisher.country),
            ])
        }
        return JSON(fields: ["status": JSON("ok"), "sources": JSON(sources)])
    }

    func articles(_ query: [String: String]) -> JSON {
        let words = (query["q"] ?? "").lowercased().split(separator: " ")
        let all = NewsCategory.allCases.flatMap { category in DemoWords.headlines(in: category).map { (category, $0) } }
        let articles = all.enumerated().compactMap { number, entry -> JSON? in
            let (category, title) = entry
            let publisher = Self.publishers[wrapping: number]
            guard [nil, "us"].contains(query["country"]), [nil, category.rawValue].contains(query["category"]),
                [nil, publisher.id].contains(query["sources"]), words.allSatisfy(title.lowercased().contains)
            else { return nil }
            return JSON(fields: [
                "source": JSON(fields: ["name": JSON(publisher.name)]), "title": JSON(title), "author": JSON("Staff"),
                "url": JSON("https://\(publisher.id).example/\(number)"),
                "urlToImage": JSON("https://\(publisher.id).example/\(number).svg"),
                "publishedAt": JSON(Date(timeIntervalSince1970: start - Timestamp(number + 1) * 2400).ISO8601Format()),
                "description": JSON("An invented article. With a NewsAPI key, its summary would stand here."),
                "content": JSON(
                    "The first two hundred characters of the text follow it, and Enter opens the rest… [+900 chars]"),
            ])
        }
        return JSON(fields: ["status": JSON("ok"), "articles": JSON(articles)])
    }

    /// Hills under a sky whose colour depends on the name.
    func picture(named name: String) -> String {
        let sky = ["#f6a15b", "#7fb7e6", "#c98bb9"][wrapping: Int(name.prefix { $0 != "." }) ?? 0]
        return """
            <svg xmlns="http://www.w3.org/2000/svg" width="320" height="160"><rect width="320" height="160" fill="\(sky)"/>\
            <circle cx="230" cy="60" r="28" fill="#fff1b8"/><path d="M0 120Q80 50 170 120T320 100V160H0" fill="#4c7a5a"/>\
            <path d="M0 150Q160 100 320 150V160H0" fill="#27463a"/></svg>
            """
    }
}
