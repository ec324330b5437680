import NewsbellMarkup

/// Gives the items of an `ol` the numbers or letters that a browser would, since the text may refer to them.
struct ListNumbering {
    private static let romanDigits: KeyValuePairs<Int, String> = [
        1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl", 10: "x", 9: "ix", 5: "v",
        4: "iv", 1: "i",
    ]
    private static let typesByStyle: KeyValuePairs<String, String> = [
        "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A", "lower-roman": "i",
        "upper-roman": "I",
    ]

    private let type: String?
    private let step: Int
    private var next: Int

    init(_ list: Element) {
        let isReversed = list["reversed"] != nil
        type = Self.type(of: list)
        step = isReversed ? -1 : 1
        next = Self.number(list["start"]) ?? (isReversed ? list.children.count { $0.name == "li" } : 1)
    }

    mutating func marker(for item: Element) -> String {
        let number = Self.number(item["value"]) ?? next
        next = number + step
        switch Self.type(of: item) ?? type {
        case "a" where number > 0: return Self.letters(number) + "."
        case "A" where number > 0: return Self.letters(number).uppercased() + "."
        case "i" where (1..<4000).contains(number): return Self.roman(number) + "."
        case "I" where (1..<4000).contains(number): return Self.roman(number).uppercased() + "."
        default: return "\(number)."
        }
    }

    private static func type(of element: Element) -> String? {
        typesByStyle.first { element["style"]?.contains($0.key) == true }?.value ?? element["type"]
    }

    /// Limited to 32 bits, so that counting on cannot overflow.
    private static func number(_ text: String?) -> Int? {
        text.flatMap { Int32($0) }.map(Int.init)
    }

    private static func letters(_ number: Int) -> String {
        guard number > 0 else { return "" }
        let (higher, letter) = (number - 1).quotientAndRemainder(dividingBy: 26)
        return letters(higher) + String(Unicode.Scalar(UInt8(ascii: "a") + UInt8(letter)))
    }

    private static func roman(_ number: Int) -> String {
        guard let digit = romanDigits.first(where: { $0.key <= number }) else { return "" }
        return digit.value + roman(number - digit.key)
    }
}
