import NewsbellText

/// An `alert` or `mute` rule, or a filter. A story matches if all the clauses hold.
package struct Rule: Equatable, Sendable {
    package struct SyntaxError: Error, Equatable {
        package let reason: String
    }

    /// One term, or several joined by `|`, perhaps after a `-`.
    struct Clause: Equatable, Sendable {
        var alternatives: [RuleTerm]
        var isNegated: Bool = false
    }

    /// The rule as the user wrote it.
    package let text: String
    private(set) var clauses: [Clause]
    /// Warnings about text that only looks like syntax, and about terms that contradict each other.
    package let warnings: [String]

    package init(_ text: String) throws(SyntaxError) {
        self.text = text.cleanedLine
        var parser = RuleParser()
        clauses = try parser.clauses(in: text)
        warnings = parser.warnings + RuleContradictions.warnings(about: clauses)
    }

    /// True if the text has a term with a label, such as `site:` or `score>`.
    package static func hasLabelledTerm(_ text: String) -> Bool {
        let words = text.lowercased().replacing(" >", with: ">").split(separator: " ")
        return words.contains { word in
            if ["site:", "by:", "score>", "comments>"].contains(where: word.hasPrefix) { return true }
            // Older settings files may have these labels inside a phrase, and must still load.
            let hasNewerLabel = ["feed:", "score<", "comments<"].contains { word.hasPrefix($0) && word != $0 }
            return hasNewerLabel && (try? Rule(text)) != nil
        }
    }

    /// True if the rule tests a score or a comment count, so that a story can start to match later.
    package var hasThreshold: Bool {
        terms.contains { if case .threshold = $0 { true } else { false } }
    }

    /// The authors, in lower case, whose every post matches.
    package var authors: [String] {
        guard clauses.count == 1 else { return [] }
        return terms.compactMap { if case .author(let name) = $0 { name } else { nil } }
    }

    /// The names in the `feed:` terms.
    package var feedNames: [String] {
        terms.compactMap(\.feedName)
    }

    /// The names in the `feed:` terms that have no minus.
    package var wantedFeedNames: [String] {
        clauses.filter { !$0.isNegated }.flatMap(\.alternatives).compactMap(\.feedName)
    }

    /// This rule, with each `feed:` term also matching the entries of the web feeds that its name stands for.
    package func resolvingFeeds(_ sources: (_ name: String) -> Set<SourceID>) -> Rule {
        var rule = self
        for index in clauses.indices {
            rule.clauses[index].alternatives = clauses[index].alternatives.map { term in
                term.feedName.map { .feed($0, sources: sources($0)) } ?? term
            }
        }
        return rule
    }

    /// True if the `feed:` terms allow a match in the feed.
    package func canMatch(in feed: Feed) -> Bool {
        clauses.allSatisfy { clause in
            let names = clause.alternatives.compactMap(\.feedName)
            return names.count < clause.alternatives.count || names.contains(where: feed.isMeant) != clause.isNegated
        }
    }

    /// - Parameters:
    ///   - story: The story to test.
    ///   - feed: The feed that shows the story. Nil tests whether the story could match in any feed.
    package func matches(_ story: Story, in feed: Feed?) -> Bool {
        clauses.allSatisfy { clause in
            if feed == nil, clause.alternatives.contains(where: { $0.feedName != nil }) {
                return true
            }
            let isAnyTrue = clause.alternatives.contains { $0.holds(for: story, in: feed) }
            return isAnyTrue != clause.isNegated
        }
    }

    package func matches(_ comment: CommentWords) -> Bool {
        clauses.allSatisfy { clause in clause.alternatives.contains { $0.holds(for: comment) } != clause.isNegated }
    }

    /// Rules with the same parsed clauses are equal, however they were spelled.
    package static func == (left: Rule, right: Rule) -> Bool {
        left.clauses == right.clauses
    }

    private var terms: [RuleTerm] { clauses.flatMap(\.alternatives) }
}

extension [Rule] {

    package func match(_ story: Story, in feed: Feed?) -> Bool {
        firstMatch(story, in: feed) != nil
    }

    package func firstMatch(_ story: Story, in feed: Feed?) -> Rule? {
        first { $0.matches(story, in: feed) }
    }
}
