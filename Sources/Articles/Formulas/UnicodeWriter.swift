import NewsbellText

/// Writes a formula as one line of Unicode, with brackets wherever the line would be ambiguous without them.
struct UnicodeWriter {
    /// A tight formula has no spaces around its operators, as in a script or a fraction.
    let isTight: Bool

    private var tight: UnicodeWriter { UnicodeWriter(isTight: true) }

    func text(of formula: Formula) throws(Unfaithful) -> String {
        try pieces(of: formula.items).joined().trimmed
    }

    /// The text of each item, with its brackets and the space before it.
    func pieces(of items: [Formula]) throws(Unfaithful) -> [String] {
        var pieces: [String] = []
        for (index, item) in items.enumerated() {
            let left = items[..<index].last { $0.role != .space }
            let right = items[(index + 1)...].first { $0.role != .space }
            var text = try bareText(of: item)
            if try needsBrackets(item, left: left, right: right) {
                text = "(\(text))"
            }
            let isSpaced = index > 0 && isSpaced(items[index - 1], from: item, after: items[..<(index - 1)].last)
            let hasSpace = pieces.last?.hasSuffix(" ") == true || text.hasPrefix(" ")
            pieces.append(isSpaced && !hasSpace ? " " + text : text)
        }
        return pieces
    }

    private func bareText(of formula: Formula) throws(Unfaithful) -> String {
        switch formula {
        case .symbol(let text, _):
            return text
        case .row:
            return try text(of: formula)
        case .fraction(let numerator, let denominator):
            return try unit(numerator) + "/" + unit(denominator)
        case .binomial(let count, let chosen):
            return try "(\(unit(count)) choose \(unit(chosen)))"
        case .root(let radicand, let index):
            let order = try index.map(tight.text) ?? ""
            guard let sign = ["3": "∛", "4": "∜"][order] ?? Shift.up.letters(of: order).map({ $0 + "√" }) else {
                throw Unfaithful()
            }
            return try sign + unit(radicand, allowsScripts: false)
        case .scripts(let base, let lower, let upper):
            let body = try base.isCompound ? "(\(text(of: base)))" : text(of: base)
            return try body + (lower.map(tight.text).map(Shift.down.applied) ?? "")
                + (upper.map(tight.text).map(Shift.up.applied) ?? "")
        case .accent(let base, let mark):
            let letters = try tight.text(of: base)
            // Only a line can be drawn over several letters.
            guard
                letters.count == 1
                    || (mark == "\u{305}" && letters.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) })
            else { throw Unfaithful() }
            return letters.map { String($0) + String(mark) }.joined()
        case .table(let table):
            let rows = try table.rows.map { row throws(Unfaithful) in
                try table.isAligned ? text(of: Formula(row: row)) : row.map(text).joined(separator: ", ")
            }
            let isBare = table.opening.isEmpty && table.closing.isEmpty && !table.isAligned
            return (isBare ? "[" : table.opening) + rows.joined(separator: "; ")
                + (isBare ? "]" : table.opening == "{" ? "}" : table.closing)
        case .command:
            throw Unfaithful()
        }
    }

    /// The text as one operand.
    private func unit(_ formula: Formula, allowsScripts: Bool = true) throws(Unfaithful) -> String {
        let text = try tight.text(of: formula)
        let items = formula.items
        let isDifferential =
            allowsScripts && items.count == 2 && [Formula("d"), Formula("∂")].contains(items[0])
            && items[1].role == .operand
        var isSingle = items.count == 1 && !text.contains(" ")
        switch items.last {
        case .fraction, .root: return "(\(text))"
        case .scripts: isSingle = isSingle && allowsScripts && !text.contains { $0 == "^" || $0 == "_" }
        default: break
        }
        return isSingle || isDifferential || Self.isOneBracket(items) ? text : "(\(text))"
    }

    private static func isOneBracket(_ items: [Formula]) -> Bool {
        guard items.first == Formula("("), items.last == Formula(")") else { return false }
        var depth = 0
        return items.dropLast().allSatisfy { item in
            depth += item.role == .opening ? 1 : item.role == .closing ? -1 : 0
            return depth > 0
        }
    }

    private func needsBrackets(_ item: Formula, left: Formula?, right: Formula?) throws(Unfaithful) -> Bool {
        switch item {
        case .fraction(let numerator, let denominator):
            // A mixed number is a sum, and would be read as a product.
            if left?.isNumber == true, numerator.isNumber, denominator.isNumber { throw Unfaithful() }
            return !(left.map { $0.separatesTerms || $0.role == .opening || $0.role == .largeOperator } ?? true)
                || !(right.map { $0.separatesTerms || $0.role == .closing } ?? true)
        case .root(_, let index):
            let hasRaisedIndex = index != nil && index != Formula("3") && index != Formula("4")
            return [.operand, .function, .opening].contains(right?.role) && right != Formula("/")
                || (hasRaisedIndex && left?.separatesTerms == false)
        default:
            return false
        }
    }

    private func isSpaced(_ left: Formula, from right: Formula, after earlier: Formula?) -> Bool {
        func endsOperand(_ formula: Formula?) -> Bool { [.operand, .closing, .text].contains(formula?.role) }
        switch (left.role, right.role) {
        case (.relation, .relation), (_, .punctuation), (_, .closing), (.opening, _): return false
        case (.relation, _), (_, .relation), (.punctuation, _): return !isTight
        case (_, .binary): return !isTight && (endsOperand(left) || left.role == .space)
        case (.binary, _): return !isTight && (endsOperand(earlier) || earlier?.role == .space)
        case (.function, .opening): return left.endsInUnshiftedScript
        case (.function, _), (.largeOperator, _), (_, .function), (_, .largeOperator): return true
        default: return right.startsWithScript || (left.endsInUnshiftedScript && right.role != .opening)
        }
    }
}

extension Formula {
    fileprivate var isNumber: Bool {
        guard case .symbol(let text, .operand) = self else { return false }
        return text.first?.isNumber == true
    }

    /// Whether a script on this formula would seem to belong to its last part.
    fileprivate var isCompound: Bool {
        switch self {
        case .fraction, .root, .scripts(_, _, .some): true
        case .row(let items): items.last?.isCompound == true
        default: false
        }
    }

    fileprivate var separatesTerms: Bool {
        role == .relation || role == .punctuation || ["+", "−", "±", "∓"].map(Formula.init).contains(self)
            || isFullStop
    }

    private var isFullStop: Bool {
        if case .symbol(let text, _) = self { text.trimmed == "." } else { false }
    }

    /// As in an isotope's mass.
    fileprivate var startsWithScript: Bool {
        if case .scripts(.empty, _, _) = self { true } else { false }
    }

    /// `x_b` and a following `y` must not read as `x_by`.
    fileprivate var endsInUnshiftedScript: Bool {
        guard case .scripts(_, let lower, let upper) = self,
            let script = try? (upper ?? lower).map(UnicodeWriter(isTight: true).text)
        else { return false }
        return "^_".contains((upper == nil ? Shift.down : Shift.up).applied(to: script).first ?? " ")
    }
}
