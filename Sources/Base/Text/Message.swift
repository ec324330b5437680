/// Something that a key can do, known by the name that settings and messages use for it.
package struct Action: Hashable, Sendable {
    package let name: String

    package init(_ name: String) {
        self.name = name
    }
}

/// Text for the user that names a key by its action, as in `"\(keyOf: .save) saves it"`, so that it stays correct
/// when the key is rebound.
package struct Message: Hashable, Sendable, ExpressibleByStringInterpolation {
    private enum Part: Hashable, Sendable {
        case text(String)
        case key(Action)
    }

    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var message: Message = ""

        package init(literalCapacity: Int, interpolationCount: Int) {}

        package mutating func appendLiteral(_ literal: String) {
            message.parts.append(.text(literal))
        }

        package mutating func appendInterpolation(_ value: some CustomStringConvertible) {
            message.parts.append(.text(value.description))
        }

        package mutating func appendInterpolation(_ other: Message) {
            message.parts += other.parts
        }

        package mutating func appendInterpolation(keyOf action: Action) {
            message.parts.append(.key(action))
        }
    }

    private var parts: [Part]

    package init(stringLiteral text: String) {
        parts = [.text(text)]
    }

    package init(stringInterpolation: StringInterpolation) {
        self = stringInterpolation.message
    }

    package func text(namingKeys keyName: (Action) -> String) -> String {
        let pieces = parts.map { part in
            switch part {
            case .text(let text): text
            case .key(let action): keyName(action)
            }
        }
        return pieces.joined()
    }
}
