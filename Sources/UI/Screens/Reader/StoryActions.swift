import NewsbellEngine
import NewsbellModel
import NewsbellSettings
import NewsbellText

/// The actions that mean the same for a story on every screen.
struct StoryActions {
    private static let noLink: Message = "This story has no link"

    let story: Story

    func intents(for action: Action) -> [Intent] {
        switch action {
        case .open where story.isComment:
            return intents(for: .comments)
        case .open:
            return story.link.map { [.effect(.open($0, reading: story))] } ?? [.remark(Self.noLink)]
        case .play:
            return [
                story.media.map { .effect(.play($0, reading: story)) } ?? .remark("This story has no audio or video")
            ]
        case .copyLink:
            return story.link.map { [.effect(.copy($0))] } ?? [.remark(Self.noLink)]
        case .read:
            return [.read(.article, of: story), mark(.visitAlerts)]
        case .author:
            guard let name = story.author, story.discussion != nil else {
                return [.remark("Only authors in discussions have a card")]
            }
            return [.showAuthor(name, on: story.id.service)]
        case .allDiscussions:
            return [.listDiscussions(of: story)]
        case .toggleRead:
            return [mark(.toggleRead)]
        case .hide:
            return [mark(.toggleHidden)]
        case .save:
            return [mark(.toggleSaved)]
        case .comments where story.discussion == nil:
            let hasLink = story.url != nil || story.commentsURL != nil
            return [hasLink ? .findDiscussion(of: story) : .remark("This story has no link to look for")]
        case .openDiscussion where story.commentsURL != nil, .copyDiscussionLink where story.commentsURL != nil:
            let url = story.commentsURL ?? ""
            return [.effect(action == .openDiscussion ? .open(url, reading: story) : .copy(url))]
        case _ where action == .comments || Action.needingDiscussion.contains(action):
            guard let discussion = story.discussion else {
                return [.remark("This article has no discussion of its own; \(keyOf: .comments) looks for one")]
            }
            return intents(for: action, discussion: discussion)
        default:
            return []
        }
    }

    private func intents(for action: Action, discussion: DiscussionLink) -> [Intent] {
        switch action {
        case .comments: [.read(.comments, of: story), mark(.read)]
        case .openDiscussion: [.effect(.open(discussion.url, reading: story))]
        case .copyDiscussionLink: [.effect(.copy(discussion.url))]
        case .follow: [mark(.toggleFollowed)]
        default: []
        }
    }

    private func mark(_ request: MarkRequest) -> Intent {
        .effect(.feed(.mark(request, story)))
    }
}

extension Story {
    /// The actions that do not apply to this story.
    var idleActions: [Action] {
        guard discussion == nil else { return [] }
        return commentsURL == nil ? Action.needingDiscussion : [.follow, .author]
    }
}
