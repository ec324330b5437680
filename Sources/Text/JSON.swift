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

    package init(_ string: String?) {
        text = string.map { "\"" + $0.unicodeScalars.map(Self.escaped).joined() + "\"" } ?? "null"
    }

    package init(_ elements: [JSON]) {
        text = "[" + elements.map(\.text).joined(separator: ",") + "]"
    }

    package init(fields: KeyValuePairs<String, JSON>) {
        text = "{" + fields.map { "\(JSON($0.key).text):\($0.value.text)" }.joined(separator: ",") + "}"
    }

    private static func escaped(_ scalar: Unicode.Scalar) -> String {
        if scalar == "\"" || scalar == "\\" { return "\\" + String(scalar) }
        if scalar == "\n" { return "\\n" }
        return scalar.isControl ? "\\u" + ("000" + String(scalar.value, radix: 16)).suffix(4) : String(scalar)
    }
}
