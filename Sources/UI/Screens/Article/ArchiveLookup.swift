import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// Fetches an article's archived copy when the user asks. A private feed's link is sent only at the second request.
struct ArchiveLookup {
    private enum Outcome {
        case found(ArticleContent)
        case failed(ArticleFailure)
        case needsConsent
    }

    private var load: Load<Outcome>?
    private var hasAsked: Bool = false

    var loads: [any BackgroundLoad] { load.map { [$0] } ?? [] }

    mutating func start(for story: Story, at link: PageLink, services: ScreenServices) {
        load = Load(result: { [hasAsked] in
            if !hasAsked, await services.directory.isPrivate(story) { return .needsConsent }
            let state = await services.loadArchived(link)
            return state.failure.map(Outcome.failed) ?? .found(ArticleContent(story: story, page: state))
        })
    }

    /// A failure leaves the text that is on screen.
    mutating func update() -> (content: ArticleContent?, remarks: [Intent]) {
        guard let outcome = load?.takeNewest() else { return (nil, []) }
        load = nil
        switch outcome {
        case .found(let content):
            return (content, [])
        case .failed(let failure):
            return (
                nil, [.notice(failure == .notArchived ? failure.sentence : "No archived copy. " + failure.sentence)]
            )
        case .needsConsent:
            hasAsked = true
            return (
                nil,
                [.remark("This entry is from a private feed; \(keyOf: .archived) again sends its link to the archive")]
            )
        }
    }
}
