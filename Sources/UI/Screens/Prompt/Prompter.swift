import NewsbellModel
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// Opens the prompt, keeps the earlier lines for recall, and runs each submitted line.
struct Prompter {
    /// Nil while the prompt is closed.
    private(set) var prompt: Prompt?
    private var history: [String] = []
    private let routes: [Route]

    init(routes: [Route]) {
        self.routes = routes
    }

    mutating func open(with text: String) {
        prompt = Prompt(text: text, history: history)
    }

    mutating func type(_ key: Key) {
        prompt?.type(key)
    }

    /// - Parameters:
    ///   - action: The action of the key that was pressed at the prompt.
    ///   - chrome: The underlying screen's chrome, which determines the actions that a line may name.
    ///   - context: The underlying screen's context.
    ///   - settings: The settings that a line may change.
    /// - Returns: The intents for `Reader` to carry out.
    mutating func handle(
        _ action: Action, over chrome: Chrome, in context: ScreenContext, settings: inout ReaderSettings
    ) -> [Intent] {
        let keymap = settings.configuration.keymap
        let actions = (chrome.usefulBindings(in: keymap) + keymap.everywhere).map(\.action)
        let language = PromptLanguage(
            settings: settings.live, configuration: settings.configuration,
            actions: actions.filter { $0.command == nil })
        switch action {
        case .quit, .suspend, .repaint: return [.perform(action)]
        case .complete: prompt?.complete(in: language)
        case .earlierLine: prompt?.recall(-1)
        case .laterLine: prompt?.recall(1)
        case .accept: return accept(in: language, context, settings: &settings)
        default: prompt = nil
        }
        return []
    }

    private func screen(for changes: [SettingChange], _ context: ScreenContext) -> (any Screen)? {
        guard let change = changes.first, change.kind == .add else { return nil }
        return routes.compactMap(\.promptedSetting).first { $0.name == change.name }?.makeScreen(change.value, context)
    }

    /// If the line has an error, the prompt stays open so that the user can correct the line.
    private mutating func accept(in language: PromptLanguage, _ context: ScreenContext, settings: inout ReaderSettings)
        -> [Intent]
    {
        guard var typed = prompt.take(), !typed.text.isEmpty else { return [] }
        do {
            let intents: [Intent] =
                switch try language.command(in: typed.text) {
                case .change(let changes, let receipt):
                    if let screen = screen(for: changes, context) {
                        [.open(screen)]
                    } else {
                        try settings.change(changes, receipt: "\(receipt)")
                    }
                case .say(let text): [.notice(text)]
                case .perform(let action): [.perform(action)]
                case .openFeed(let feed): [.goToTab(feed)]
                case .openItem(let item): [.open(ItemScreen(item: item, context: context))]
                case .openAddress(let url): [.open(ItemScreen(address: url, context: context))]
                }
            history = history.filter { $0 != typed.text } + [typed.text]
            return intents
        } catch {
            typed.mistake = error.message
            prompt = typed
            return []
        }
    }
}
