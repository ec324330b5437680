import NewsbellMarkup
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// A video, a recording or a frame, which a terminal can only link to.
struct Embed {
    static let tagNames: Set<String> = Set(["video", "audio", "iframe", "embed", "object"] + players.keys)

    /// Elements that a script turns into a player, with the address that their video's id completes.
    private static let players: [String: String] = [
        "lite-youtube": "https://www.youtube.com/watch?v=", "amp-youtube": "https://www.youtube.com/watch?v=",
        "lite-vimeo": "https://vimeo.com/", "amp-vimeo": "https://vimeo.com/",
    ]

    /// Words in the address or the names of a frame that advertises, tracks, or is a button.
    private static let unwantedWords: Set<String> = [
        "ad", "ads", "adserver", "adsystem", "advert", "advertisement", "adnxs", "doubleclick", "googlesyndication",
        "googletagmanager", "analytics", "beacon", "pixel", "tracker", "tracking", "recaptcha", "button",
    ]
    private static let bannerSizes: Set<[Int]> = [
        [300, 250], [336, 280], [728, 90], [160, 600], [300, 600], [320, 50],
    ]
    private static let videoWords: Set<String> = ["video", "videos", "youtube", "vimeo", "dailymotion"]

    private let address: String
    private let label: String

    init?(_ element: Element, base: String) {
        let holders = [element] + element.children.filter { $0.name == "source" }
        let player = Self.players[element.name].flatMap { start in
            (element["videoid"] ?? element["data-videoid"]).map { start + $0 }
        }
        let written = [player] + holders.flatMap { [$0["data-src"], $0["data-lazy-src"], $0["src"], $0["data"]] }
        let sources = written.lazy.compactMap { $0?.trimmed.nonEmpty }.compactMap { WebAddress($0, relativeTo: base) }
        guard let source = sources.first, let address = source.text.asAddress else { return nil }
        let words = (source.host + source.path).labelWords
        self.address = address

        let kind: String
        switch element.name {
        case "video": kind = "Video"
        case "audio": kind = "Audio"
        case _ where Self.isUnwanted(element, at: source): return nil
        default: kind = words.contains(where: Self.videoWords.contains) ? "Video" : "Embedded page"
        }
        label = (element["title"] ?? element["aria-label"])?.cleanedLine.limited(to: 200).nonEmpty ?? kind
    }

    /// A caption, so that the link is neither taken for the article's text nor for a teaser.
    var block: Document.Block {
        Document.Block(kind: .caption, runs: [Document.Run(label, style: .link(address: address))])
    }

    private static func isUnwanted(_ frame: Element, at source: WebAddress) -> Bool {
        let sides = [frame["width"], frame["height"]].compactMap { Int($0 ?? "") }
        if frame.isHidden || sides.contains(where: { $0 < 30 }) || bannerSizes.contains(sides) { return true }
        // Only whole parts of the path count, since a video's random id may hold any short word.
        let parts = source.path.lowercased().split { $0 == "/" || $0 == "." }.map(String.init)
        let names = source.host.labelWords + parts + (frame["class"] ?? "").labelWords
        let title = frame["title"]?.labelWords ?? []
        return (names + (title.count <= 2 ? title : [])).contains(where: unwantedWords.contains)
    }
}
