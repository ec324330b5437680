/// JSON to be written. Unlike `JSONEncoder`, it keeps the order of fields and writes absent ones as null.
package struct JSON: Sendable {
    package static let null: JSON = JSON(text: "null")

    package let text: String

    private init(text: String) {
        self.text = text
    }

    package init(_ number: Int?) {
        text = number.map(String.init) ?? "null"
    }

    package init(_ flag: Bool) {
        text = String(flag)
    }

    package init(_ string: String?) {
        guard let string else {
            self = .null
            return
        }
        text = "\"" + string.unicodeScalars.map(Self.escaped).joined() + "\""
    }

    package init(_ elements: [JSON]) {
        text = "[" + elements.map(\.text).joined(separator: ",") + "]"
    }

    package init(fields: KeyValuePairs<String, JSON>) {
        self.init(members: Array(fields))
    }

    package init(members: [(key: String, value: JSON)]) {
        let pairs = members.map { "\(JSON($0.key).text):\($0.value.text)" }
        text = "{" + pairs.joined(separator: ",") + "}"
    }

    private static func escaped(_ scalar: Unicode.Scalar) -> String {
        switch scalar {
        case "\"", "\\":
            return "\\" + String(scalar)
        case "\n":
            return "\\n"
        case _ where scalar.isControl:
            let digits = "000" + String(scalar.value, radix: 16)
            return "\\u" + digits.suffix(4)
        default:
            return String(scalar)
        }
    }
}
