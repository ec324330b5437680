import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Tidies the titles and excerpts that NewsAPI has scraped.
enum ArticleText {
    /// Removes a trailing ` - Publisher` from a title, if the suffix matches one of the signatures.
    static func title(_ title: String, withoutSignatures signatures: [String]) -> String {
        let names = signatures.map(normalizedName)
        var title = title[...]
        while let dash = title.ranges(of: " - ").last,
            names.contains(normalizedName(of: String(title[dash.upperBound...])))
        {
            title = title[..<dash.lowerBound]
        }
        return String(title)
    }

    /// Returns the description followed by the excerpt, omitting an excerpt that repeats the description.
    static func summary(description: String?, content: String?) -> Markup? {
        let description = description?.trimmed ?? ""
        let excerpt = excerpt(in: content ?? "")
        let isRepeated = description.cleanedLine.hasPrefix(excerpt.cleanedLine.dropLast())
        let paragraphs = isRepeated ? [description] : [description, excerpt]
        return paragraphs.filter { !$0.isEmpty }.joined(separator: "<p>").asMarkup
    }

    /// Normalizes a publisher's name or host, so that `The Daily Post` and `dailypost.com` compare equal.
    private static func normalizedName(of name: String) -> String {
        let name = name.lowercased()
        let isHost = !name.contains(" ")
        let core = isHost ? name.prefix { $0 != "." } : name[...]
        return String(core.filter { $0.isLetter || $0.isNumber }.trimmingPrefix("the"))
    }

    private static func excerpt(in content: String) -> String {
        var excerpt = content.trimmed
        if excerpt.hasSuffix(" chars]"), let counter = excerpt.ranges(of: "[+").last {
            excerpt = excerpt[..<counter.lowerBound].trimmed
        }
        // NewsAPI may truncate the excerpt in the middle of a tag.
        guard excerpt.hasSuffix("…"), let bracket = excerpt.lastIndex(of: "<") else { return excerpt }
        let tail = excerpt[bracket...].dropFirst()
        let isCutTag = !tail.contains(">") && tail.first?.isWhitespace == false
        return isCutTag ? excerpt[..<bracket] + "…" : excerpt
    }
}
