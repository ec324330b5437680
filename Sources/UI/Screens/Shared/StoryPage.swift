import NewsbellModel

/// The screens that are about one story. Each can fill the window or the side pane.
package enum StoryPage: Sendable {
    case comments, article
    /// The story's own details and text, without its linked page. The summary needs no fetch.
    case summary

    /// Falls back from the comments to the summary if the story has no discussion.
    func available(for story: Story) -> StoryPage {
        self == .comments && story.discussion == nil ? .summary : self
    }

    func screen(for story: Story, context: ScreenContext) -> any Screen {
        if self == .comments, let link = story.discussion {
            return DiscussionScreen(link, row: story, context: context)
        }
        return ArticleScreen(story: story, link: self == .article ? story.pageLink : nil, context: context)
    }
}
