import NewsbellEngine
import NewsbellModel

/// The configuration and the `Attention` that were last sent to the engine.
struct EngineReports {
    private var feeds: FeedConfiguration
    private var attention: Attention?

    init(feeds: FeedConfiguration) {
        self.feeds = feeds
    }

    /// The commands that bring the engine up to date.
    mutating func changes(feeds newFeeds: FeedConfiguration, attention newAttention: Attention) -> [Effect] {
        defer { (feeds, attention) = (newFeeds, newAttention) }
        return (newFeeds == feeds ? [] : [.feed(.configure(newFeeds))])
            + (newAttention == attention ? [] : [.feed(.attend(newAttention))])
    }
}
