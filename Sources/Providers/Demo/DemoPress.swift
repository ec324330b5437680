import FoundationEssentials
import NewsbellNewsAPI
import NewsbellPlatform
import NewsbellText

/// A simulated NewsAPI.
struct DemoPress {
    private struct Outlet {
        let id: String
        let name: String
        let country: String

        var address: String { "https://\(id).example" }
    }

    private struct Article {
        let number: Int
        let category: NewsCategory
        let title: String

        var outlet: Outlet { DemoPress.outlets[wrapping: number] }
    }

    private static let outlets: [Outlet] = [
        Outlet(id: "harbor-ledger", name: "Harbor Ledger", country: "us"),
        Outlet(id: "daily-meridian", name: "Daily Meridian", country: "us"),
        Outlet(id: "prairie-signal", name: "Prairie Signal", country: "us"),
        Outlet(id: "fenland-courier", name: "Fenland Courier", country: "gb"),
    ]

    let start: Timestamp

    var sources: JSON {
        let sources = Self.outlets.map { outlet in
            JSON(fields: [
                "id": JSON(outlet.id),
                "name": JSON(outlet.name),
                "url": JSON(outlet.address),
                "description": JSON("\(outlet.name) is an invented publisher, here to show this page."),
                "category": JSON("general"),
                "language": JSON("en"),
                "country": JSON(outlet.country),
            ])
        }
        return JSON(fields: ["status": JSON("ok"), "sources": JSON(sources)])
    }

    func articles(_ query: WebAddress) -> JSON {
        func allows(_ parameter: String, _ value: String) -> Bool {
            query.parameter(parameter) == nil || query.parameter(parameter) == value
        }
        let words = (query.parameter("q") ?? "").lowercased().split(separator: " ")
        let found = Self.allArticles.filter { article in
            allows("country", "us") && allows("category", article.category.rawValue)
                && allows("sources", article.outlet.id) && words.allSatisfy(article.title.lowercased().contains)
        }
        return JSON(fields: ["status": JSON("ok"), "articles": JSON(found.map(json))])
    }

    /// Returns an SVG of hills, under a sky whose colour depends on the number.
    func picture(number: Int) -> String {
        let sky = ["#f6a15b", "#7fb7e6", "#c98bb9"][wrapping: number]
        return """
            <svg xmlns="http://www.w3.org/2000/svg" width="320" height="160">\
            <rect width="320" height="160" fill="\(sky)"/><circle cx="230" cy="60" r="28" fill="#fff1b8"/>\
            <path d="M0 120Q80 50 170 120T320 100V160H0" fill="#4c7a5a"/>\
            <path d="M0 150Q160 100 320 150V160H0" fill="#27463a"/></svg>
            """
    }

    private static var allArticles: [Article] {
        var articles: [Article] = []
        for category in NewsCategory.allCases {
            for title in DemoWords.headlines(in: category) {
                articles.append(Article(number: articles.count, category: category, title: title))
            }
        }
        return articles
    }

    private func json(_ article: Article) -> JSON {
        let address = "\(article.outlet.address)/\(article.number)"
        let published = Date(timeIntervalSince1970: start - Seconds(article.number + 1) * 40 * .minute)
        return JSON(fields: [
            "source": JSON(fields: ["name": JSON(article.outlet.name)]),
            "title": JSON(article.title),
            "author": JSON("Staff"),
            "url": JSON(address),
            "urlToImage": JSON(address + ".svg"),
            "publishedAt": JSON(published.ISO8601Format()),
            "description": JSON("An invented article. With a NewsAPI key, its summary would stand here."),
            "content": JSON(
                "The first two hundred characters of the text follow it, and the link has the rest… [+900 chars]"),
        ])
    }
}
