import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

// How the reader carries out what its screens ask for.

extension Reader {
    private static let remarkLength: Seconds = 3

    mutating func carryOut(_ intents: [Intent], from pane: Pane) {
        for intent in intents {
            switch intent {
            case .effect(let effect):
                effects.append(effect)
            case .perform(let action):
                inputs.add(action)
            case .notice(let text):
                notice = text.map { Notice($0) }
            case .act(let action, let story):
                carryOut(StoryActions(story: story).intents(for: action), from: pane)
            case .open(let screen):
                panes.push(screen, in: pane)
            case .read(let page, let story):
                panes.open(page, of: story, from: pane, context: context(of: pane))
            case .findDiscussion(let story):
                panes.push(ItemScreen(discussing: story, context: context(of: pane)), in: pane)
            case .listDiscussions(let story):
                panes.push(AllDiscussionsScreen(of: story, context: context(of: pane)), in: pane)
            case .showAuthor(let name, let site):
                let feed = environment.services.directory.catalog.people(on: site)?.feedKind.feed(withArgument: name)
                carryOut(
                    [
                        feed.map { .open(AuthorScreen(name: name, feed: $0)) }
                            ?? .remark("Authors on this site have no card")
                    ], from: pane)
            case .step(let action, let page):
                let intents = panes.step(action, showing: page, context: context(of: .main))
                carryOut(intents, from: panes.focus)
            case .finishReading:
                carryOut(panes.closeTop(of: pane), from: pane)
                if panes.screen(in: panes.focus).storyList != nil {
                    inputs.add(.finishStory)
                }
            case .returnToList:
                carryOut(panes.closeDownToList(), from: panes.focus)
            case .close:
                carryOut(panes.closeTop(of: pane), from: pane)
            case .goTo(let anchor):
                carryOut(panes.go(to: anchor, in: pane, context: context(of: pane)), from: pane)
            case .goToTab(let feed):
                carryOut(panes.closeAll() + [.showTab(feed, replacing: nil)], from: .main)
            case .cycleSidePane where size.columns < SidePane.leastColumns:
                remark("The side pane needs \(SidePane.leastColumns) columns")
            case .cycleSidePane:
                panes.advanceSidePane(from: sidePage)
            case .remark(let message):
                remark(message)
            case .showTab(let feed, let replaced):
                settings.show(feed, replacing: replaced)
                panes.list.show(feed)
            case .setBell(let mode):
                settings.setBell(mode)
            case .setOptions(let options):
                carryOut(settings.change(optionsTo: options), from: pane)
            case .prompt(let text):
                prompter.open(with: text)
            case .rememberCount(let count, let story):
                shownCounts.note(count, for: story)
            case .rememberPlace(let discussion, let place):
                places[discussion] = place
                effects.append(.store(.discussionPlace(discussion, place)))
            }
        }
    }

    mutating func remark(_ message: Message) {
        let keys = ReaderLayout(self).chrome(of: panes.focus).keys
        notice = Notice(configuration.keymap.text(of: message, in: keys), until: time.now.instant + Self.remarkLength)
    }
}
