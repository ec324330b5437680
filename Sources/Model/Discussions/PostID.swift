/// Identifies a post in a discussion: its story, a comment or a poll option.
package enum PostID: Hashable, Comparable, Sendable {
    /// For a service whose ids grow with time, so that a higher number is a newer post.
    case number(Int)
    case name(String)

    /// Text such as `007` stays a name, so that `description` always gives the same text back.
    package init(_ text: String) {
        self = Int(text).flatMap { String($0) == text ? .number($0) : nil } ?? .name(text)
    }

    package var number: Int? {
        guard case .number(let number) = self else { return nil }
        return number
    }
}

extension PostID: ExpressibleByIntegerLiteral, CustomStringConvertible {
    package init(integerLiteral number: Int) {
        self = .number(number)
    }

    package var description: String {
        switch self {
        case .number(let number): String(number)
        case .name(let name): name
        }
    }
}

/// Stored as a plain JSON number or string.
extension PostID: Codable {
    package init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        self = try (try? value.decode(Int.self)).map(PostID.number) ?? .name(value.decode(String.self))
    }

    package func encode(to encoder: any Encoder) throws {
        var value = encoder.singleValueContainer()
        switch self {
        case .number(let number): try value.encode(number)
        case .name(let name): try value.encode(name)
        }
    }
}

extension StoryID {
    package var post: PostID { PostID(key) }

    /// The id of another post on the same service.
    package func sibling(_ post: PostID) -> StoryID {
        StoryID(service: service, key: post.description)
    }
}
