import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// A file that comes with an entry: an enclosure, an element of Media RSS, or an attachment of JSON Feed.
package struct Attachment: Sendable {
    private static let typesByExtension: [Substring: String] = [
        "mp3": "audio/mpeg", "m4a": "audio/mp4", "m4b": "audio/mp4", "aac": "audio/aac", "ogg": "audio/ogg",
        "oga": "audio/ogg", "opus": "audio/opus", "flac": "audio/flac", "wav": "audio/wav", "mp4": "video/mp4",
        "m4v": "video/mp4", "webm": "video/webm", "mkv": "video/x-matroska", "mov": "video/quicktime",
        "ogv": "video/ogg", "jpg": "image/jpeg", "jpeg": "image/jpeg", "png": "image/png", "gif": "image/gif",
        "webp": "image/webp", "avif": "image/avif",
    ]
    private static let kinds: Set<Substring> = ["audio", "video", "image"]
    private static let longest: Double = 1000 * 3600

    let url: String
    /// Nil unless the file is audio, video or a picture.
    private let type: String?
    var seconds: Int?
    var description: String?

    /// - Parameters:
    ///   - url: An absolute address.
    ///   - type: The MIME type that the feed states, which is often missing or says nothing.
    ///   - medium: The kind that Media RSS states.
    package init(url: String, type: String?, medium: String? = nil) {
        self.url = url
        let fileExtension = WebAddress(url)?.path.lowercased().split(separator: ".").last ?? ""
        let stated = type?.lowercased().prefix { $0 != ";" }.cleanedLine.limited(to: 80)
        let candidates = [stated, Self.typesByExtension[fileExtension], medium.map { $0.lowercased() + "/*" }]
        self.type = candidates.compactMap { $0 }.first {
            $0.contains("/") && Self.kinds.contains($0.prefix { $0 != "/" })
        }
    }

    var isPicture: Bool { type?.hasPrefix("image/") == true }

    var media: Media? {
        isPicture ? nil : type.map { Media(url: url, type: $0, seconds: seconds) }
    }

    /// A picture, or a link to any other file.
    var html: String {
        let address = url.escapingMarkup
        guard isPicture else { return "<p><a href=\"\(address)\">Attached file</a></p>" }
        return "<p><img src=\"\(address)\" alt=\"\((description ?? "").escapingMarkup)\"></p>"
    }

    /// Reads a length such as `2520`, `42:00` or `1:02:03.5`.
    static func seconds(in text: String) -> Int? {
        let fields = text.trimmed.split(separator: ":").map { Double($0) ?? .nan }
        let seconds = fields.reduce(0) { $0 * 60 + $1 }
        return (1...longest).contains(seconds) ? Int(seconds) : nil
    }
}
