import NewsbellModel
import NewsbellProviderKit
import NewsbellText

// Parsing of feed names, with the messages for mistaken ones.

extension FeedKind {
    /// `top`, or `search:WORDS`, or both forms where the argument may be left out.
    var patterns: [String] {
        guard let argument else { return [name] }
        let withArgument = "\(name):\(argument.placeholder)"
        return argument.isOptional ? [name, withArgument] : [withArgument]
    }
}

extension FeedCatalog {
    package func readFeed(_ text: String) throws(UsageError) -> Feed {
        if let feed = feed(named: text) { return feed }
        if let kind = kind(in: text), let choices = kind.argument?.choices, !choices.isEmpty {
            throw UsageError(expected: "\(kind.name): and one of \(choices.joined(separator: ", "))", found: text)
        }
        let word = text.prefix { $0 != ":" }
        if kind(in: text) == nil, let nearest = kinds.map(\.name).nearest(to: String(word)) {
            let guess = nearest + text[word.endIndex...]
            if feed(named: guess) != nil {
                throw UsageError(
                    "there is no feed \"\(word.cleanedLine)\"; did you mean \(guess.maskingSecrets.cleanedLine)?")
            }
        }
        let patternsWithArguments = kinds.filter { $0.argument != nil }.compactMap(\.patterns.last)
        let names = plainFeeds.map(\.name) + patternsWithArguments
        throw UsageError(expected: "a feed: " + names.joined(separator: ", "), found: text.maskingSecrets)
    }

    /// Why a rule's `feed:` term can never hold, if it cannot.
    func warning(aboutFeedTerm name: String) -> String? {
        guard let kind = kind(in: name) else {
            return "feed:\(name) matches nothing, since there is no such feed; `newsbell --help` lists them"
        }
        return kind.traits.contains(.hidesNothing)
            ? "feed:\(name) matches nothing, since rules do not apply there" : nil
    }
}
