import NewsModel

/// The screens that are about one story. Each can fill the window or stand beside the list.
package enum StoryPage: Sendable {
    case comments, details

    /// A story that has no discussion gets its details.
    func available(for story: Story) -> StoryPage {
        story.discussion == nil ? .details : self
    }

    func screen(for story: Story, context: ScreenContext) -> any Screen {
        guard self == .comments, let link = story.discussion else {
            return DetailsScreen(story: story, context: context)
        }
        return DiscussionScreen(link, row: story, context: context)
    }
}
