import Feeds
import Text

extension Reader {
    mutating func press(_ key: Key) -> [Effect] {
        // The scene is taken first: a key acts on what was painted, the notice included.
        let layout = layout
        notice = nil
        let seen = list.noteKey(in: layout.scene)
        guard let action = layout.chrome.keymap.action(for: key) else {
            front.type(key, in: layout.scene)
            return seen
        }
        switch action {
        case .quit: return seen + [.quit]
        case .suspend: return seen + [.suspend]
        case .repaint: return seen + [.repaint]
        case .help: stack.append(HelpScreen(for: layout.chrome))
        case .numberedTab: list.showTab(numbered: key)
        case .cycleBell:
            bell = bell.following
            remark("Bell: " + (bell == .all ? "arrivals and alerts" : bell == .alerts ? "alerts only" : "off"))
            return seen + [.feed(.setBell(bell))]
        case .sources: return seen + push(SourcesScreen(country: preferences.country)) + [.loadPublishers]
        case .preferences: stack.append(PreferencesScreen(preferences: preferences))
        default: return seen + front.handle(action, in: layout.scene).flatMap { fulfil($0) }
        }
        return seen
    }

    private mutating func fulfil(_ intent: Intent) -> [Effect] {
        switch intent {
        case .effect(let effect): return [effect]
        case .act(let action, let story): return act(action, on: story)
        case .push(let screen): return push(screen)
        case .pop:
            if let discussion = stack.popLast() as? DiscussionScreen { places[discussion.id] = discussion.place }
        case .notice(let text): remark(text)
        case .showCategory(let category):
            list.showHeadlines(category)
            return [.feed(.setTabs(list.tabs))]
        case .prefer(let chosen):
            guard chosen != preferences else { break }
            defer { preferences = chosen }
            return [.feed(.setPreferences(chosen)), .savePreferences(chosen, previous: preferences)]
        }
        return []
    }

    private mutating func remark(_ text: String) {
        notice = Notice(text: text, expiresAt: moment.now + Notice.remarkLength)
    }

    private mutating func push(_ screen: any ScreenState) -> [Effect] {
        stack.append(screen)
        return []
    }

    private mutating func act(_ action: Action, on story: Story) -> [Effect] {
        let read = Effect.feed(.markRead(story))
        switch (action, story.id.item) {
        case (.open, _): return story.link.map { [.open($0), read] } ?? []
        case (.copyLink, _): return story.link.map { [.copy($0)] } ?? []
        case (.details, _):
            return push(DetailsScreen(story: story, showsPictures: options.showsPictures)) + [
                .feed(.visitAlerts(story.id))
            ]
        case (.toggleRead, _): return [.feed(.toggleRead(story))]
        case (.save, _):
            let aside = snapshot.marks.isFollowing(story.id, at: moment.now) ? ", and no longer followed" : ""
            remark(snapshot.marks.saved[story.id] == nil ? "Saved" : "Removed from saved" + aside)
            return [.feed(.toggleSaved(story))]
        case (.comments, let id?):
            return push(DiscussionScreen(id: id, story: story, place: places[id])) + [.openDiscussion(id, story), read]
        case (.openDiscussion, let id?): return [.open(Story.discussionURL(of: id)), read]
        case (.copyDiscussionLink, let id?): return [.copy(Story.discussionURL(of: id))]
        case (.follow, .some):
            let isFollowed = snapshot.marks.isFollowing(story.id, at: moment.now)
            remark(isFollowed ? "No longer following" : "Following for a week: new comments will be an alert")
            return [.feed(.toggleFollowed(story))]
        case (_, nil) where Action.needingDiscussion.contains(action):
            remark("This article has no discussion; Space shows its details")
            return []
        default: return []
        }
    }
}
