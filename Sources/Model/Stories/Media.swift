/// The audio or video of an entry.
package struct Media: Hashable, Sendable {
    package enum Kind: String, Sendable { case audio, video }

    package let url: String
    /// A MIME type that starts with `audio/` or `video/`. The subtype is `*` if the feed gives only the kind.
    package let type: String
    package let seconds: Int?

    package init(url: String, type: String, seconds: Int?) {
        self.url = url
        self.type = type
        self.seconds = seconds
    }

    package var kind: Kind { type.hasPrefix("audio/") ? .audio : .video }

    /// Such as `audio 42 min`.
    package var summary: String {
        guard let seconds else { return kind.rawValue }
        let minutes = (seconds + 30) / 60
        let length =
            switch seconds {
            case ..<60: "\(seconds) s"
            case _ where minutes < 60: "\(minutes) min"
            default: "\(minutes / 60) h \(minutes % 60) min"
            }
        return kind.rawValue + " " + length
    }
}

extension Story {
    /// Links to an entry's recording and to its comments, to be shown after whichever text is read.
    package var closingLinks: [Document.Block] {
        let recording = media.map { Document.Run("The " + $0.summary, style: .link(address: $0.url)) }
        let comments = commentsURL.map { Document.Run("Comments", style: .link(address: $0)) }
        return [recording, comments].compactMap { $0 }.map { Document.Block(kind: .paragraph, runs: [$0]) }
    }
}
