/// Finds rules that no story can match.
enum RuleContradictions {
    static func warnings(about clauses: [Rule.Clause]) -> [String] {
        let required = clauses.filter { !$0.isNegated && $0.alternatives.count == 1 }.flatMap(\.alternatives)
        let excluded = clauses.filter(\.isNegated).flatMap(\.alternatives)
        if required.contains(where: { term in excluded.contains { term.implies($0) } }) {
            return ["it can never match, since it leaves out what it asks for"]
        }
        if required.contains(.threshold(.comments, .below, 0)) {
            return ["it can never match, since no story has fewer than 0 comments"]
        }
        if required.contains(where: { term in required.contains(where: term.rulesOut) }) {
            return ["it can never match, since its terms cannot all hold; write a|b for either"]
        }
        return []
    }
}

extension RuleTerm {
    /// Returns true if every story that matches this term also matches the other.
    fileprivate func implies(_ other: RuleTerm) -> Bool {
        switch (self, other) {
        case (.words(let words), .prefix(let start)), (.prefix(let words), .prefix(let start)):
            words.starts(with: start)
        case (.words(let phrase), .words(let word)):
            phrase == word || phrase.split(separator: " ").contains(word[...])
        case (.site(let host), .site(let domain)):
            host.isWithin(domain: domain)
        case (
            .threshold(let quantity, let side, let limit), .threshold(let otherQuantity, let otherSide, let otherLimit)
        ):
            quantity == otherQuantity && side == otherSide
                && (side == .above ? limit >= otherLimit : limit <= otherLimit)
        default:
            self == other
        }
    }

    /// Returns true if no story can match both terms.
    fileprivate func rulesOut(_ other: RuleTerm) -> Bool {
        switch (self, other) {
        case (.author(let name), .author(let otherName)):
            name != otherName
        case (.feed(let name, _), .feed(let otherName, _)):
            !name.hasPrefix(otherName) && !otherName.hasPrefix(name)
        case (.site(let host), .site(let otherHost)):
            !host.isWithin(domain: otherHost) && !otherHost.isWithin(domain: host)
        case (.threshold(let quantity, .above, let floor), .threshold(let otherQuantity, .below, let ceiling)):
            quantity == otherQuantity && (ceiling <= floor || ceiling - 1 == floor)
        default:
            false
        }
    }
}
