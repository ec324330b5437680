import NewsbellModel

/// The screens that are about one story. Each can fill the window or stand beside the list.
package enum StoryPage: Sendable {
    case comments, article
    /// What a story says of itself, without its page. Nothing is fetched for it.
    case summary

    /// A story that has no discussion gets its summary.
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
