import NewsbellModel

/// Caches laid-out documents, because every key press redraws the screen and a document can be very long.
///
/// The cache is a class so that non-mutating drawing code can fill it.
package final class DocumentViewCache {
    private struct Entry {
        let markup: Markup
        let width: DocumentView.Width
        let view: DocumentView
    }

    /// Enough entries for several screens.
    private static let generationSize: Int = 200

    private var recent: [PostID: Entry] = [:]
    /// The previous generation. An entry that is not used before `recent` fills again is evicted.
    private var older: [PostID: Entry] = [:]
    package private(set) var layoutCount: Int = 0

    package init() {}

    func view(of markup: Markup, key: PostID, width: DocumentView.Width) -> DocumentView {
        var entry = recent[key] ?? older[key]
        if entry?.markup != markup || entry?.width != width {
            entry = nil
        }
        let current = entry ?? layOut(markup, width: width)
        if recent[key] == nil, recent.count >= Self.generationSize {
            older = recent
            recent = [:]
        }
        recent[key] = current
        return current.view
    }

    private func layOut(_ markup: Markup, width: DocumentView.Width) -> Entry {
        layoutCount += 1
        return Entry(markup: markup, width: width, view: DocumentView(markup.document, width: width))
    }
}
