import NewsbellModel

/// Keeps texts laid out, since every key draws the screen again and a text can be very long.
///
/// It is a class so that drawing, which changes no state, can fill it.
package final class DocumentViewCache {
    private struct Entry {
        let markup: Markup
        let width: DocumentView.Width
        let view: DocumentView
    }

    /// Several screens' worth.
    private static let generationSize: Int = 200

    private var recent: [Int: Entry] = [:]
    /// What has not been asked for by the time that `recent` is full again is dropped.
    private var older: [Int: Entry] = [:]
    package private(set) var layoutCount: Int = 0

    package init() {}

    /// The key is any number that tells the owner's texts apart.
    func view(of markup: Markup, key: Int, width: DocumentView.Width) -> DocumentView {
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
