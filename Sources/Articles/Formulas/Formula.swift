/// The structure of a formula, as far as its meaning depends on it. TeX, MathML and KaTeX's HTML are all read into this.
indirect enum Formula: Equatable, Sendable {
    /// What a symbol does, which decides its spacing and where brackets are needed.
    enum Role {
        case operand, function, largeOperator, binary, relation, opening, closing, punctuation, text, space
    }

    struct Table: Equatable {
        var rows: [[Formula]]
        /// True for equations that are only lined up, and false for a matrix or a list of cases.
        var isAligned: Bool = false
        var opening: String = ""
        var closing: String = ""
    }

    case symbol(String, Role)
    case row([Formula])
    case fraction(Formula, Formula)
    case binomial(Formula, Formula)
    case root(Formula, index: Formula?)
    case scripts(Formula, lower: Formula?, upper: Formula?)
    /// The mark is a combining character.
    case accent(Formula, mark: Character)
    case table(Table)
    /// Something that only TeX can say, such as `\underbrace`.
    case command(String, arguments: [Formula])

    static let empty: Formula = .row([])

    /// Deeper formulas are left as they are written, so that recursion stays bounded.
    static let deepestNesting: Int = 40

    /// A symbol with the role that it usually has.
    init(_ symbol: String) {
        self = .symbol(symbol == "-" ? "−" : symbol, MathSymbols.role(of: symbol))
    }

    /// Groups that change nothing are dissolved, and a table takes the brackets around it.
    init(row items: [Formula]) {
        var joined: [Formula] = []
        for item in items.flatMap(\.items) {
            switch (joined.last, item) {
            case (.symbol(let opening, let role)?, .table(var table))
            where table.opening.isEmpty && (role == .opening || "|‖".contains(opening)):
                table.opening = opening
                table.isAligned = false
                joined[joined.count - 1] = .table(table)
            case (.table(var table)?, .symbol(let closing, let role))
            where table.closing.isEmpty && (role == .closing || closing == table.opening):
                table.closing = closing
                table.isAligned = false
                joined[joined.count - 1] = .table(table)
            default:
                joined.append(item)
            }
        }
        self = joined.count == 1 ? joined[0] : .row(joined)
    }

    /// The parts of a row, or else the formula alone.
    var items: [Formula] {
        guard case .row(let items) = self else { return [self] }
        return items
    }

    /// A symbol's role, which it keeps when it has scripts.
    var role: Role {
        switch self {
        case .symbol(_, let role): role
        case .scripts(let base, _, _): base.role
        default: .operand
        }
    }
}

/// Thrown where a formula cannot be read or written without changing its meaning.
struct Unfaithful: Error {}
