import NewsbellLibrary
import NewsbellModel
import NewsbellScreens
import NewsbellSync
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets

extension KeyContext {
    fileprivate static let editingFeed: KeyContext = KeyContext("Editing a subscription", takesText: true)
}

/// A form for a subscription's title, groups and address. The feed keeps its entries and marks at a new address.
struct SubscriptionEditor: Screen {
    private enum Field: String, CaseIterable {
        case title = "Title"
        case groups = "Groups"
        case address = "Address"
    }

    static let keys: Keymap.Section = Keymap.Section(
        .editingFeed,
        [
            Binding([.enter], .accept, "Save", hint: "save"),
            Binding([.tab, .down], .next, "Next field", hint: "next field"),
            Binding([.backTab, .up], .previous, "Previous field"), .cancel,
        ])

    private let original: Subscription
    private let feedsOwnTitle: String?
    private var editors: [Field: LineEditor]
    private var field: Field = .title
    private var mistake: String?
    /// The entries move before the settings change, so that the new address is not fetched as an unknown feed.
    private var moving: Load<Subscription>?

    init(_ subscription: Subscription, feedsOwnTitle: String?) {
        original = subscription
        self.feedsOwnTitle = feedsOwnTitle
        editors = [
            .title: LineEditor(text: subscription.title ?? feedsOwnTitle ?? ""),
            .groups: LineEditor(text: SettingValue.text(ofList: subscription.groups)),
            .address: LineEditor(text: subscription.name),
        ]
    }

    var loads: [any BackgroundLoad] { moving.map { [$0] } ?? [] }
    var isAwaitingRows: Bool { moving != nil }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: "Edit the subscription", keys: .editingFeed)
        chrome.cursor = drawn(field, width: context.size.columns).cursor
        chrome.cursorLine = Field.allCases.firstIndex(of: field)
        chrome.status = [mistake.map { Line($0, .warning) } ?? Line(advice, .detail)]
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        Field.allCases.map { drawn($0, width: context.size.columns).line }
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        guard let edited = moving?.takeNewest() else { return [] }
        var options = context.configuration.feeds.options
        options.replace(original, with: edited)
        return [.close, .setOptions(options)]
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        editors[field]?.handle(key)
        mistake = nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        switch action {
        case .next, .previous: field = Field.allCases.element(action == .next ? 1 : -1, after: field)
        case .accept: return save(in: context)
        default: return [.close]
        }
        return []
    }

    private var advice: String {
        switch field {
        case .title: original.isOnServer ? "it changes on the server too" : "empty for the feed's own title"
        case .groups: "with commas between them"
        case .address: "the entries and marks stay"
        }
    }

    private func text(_ field: Field) -> String {
        editors[field]?.text ?? ""
    }

    private func drawn(_ shown: Field, width: Int) -> LineEditor.Field {
        let label = Line(" " + shown.rawValue, shown == field ? .heading : .detail).padded(to: 10)
        return editors[shown, default: LineEditor()].field(prompt: label, width: width)
    }

    private func objection(to edited: Subscription) -> (field: Field, text: String)? {
        if edited.url.contains("***"), edited.url != original.url {
            return (.address, "keep the masked secret as it is, or type all of a new one")
        }
        guard original.isOnServer else { return nil }
        if edited.name != original.name { return (.address, "the address can be changed only on the server") }
        if edited.title == nil, original.title != nil { return (.title, "a feed on the server needs a title") }
        if edited.groups.isEmpty, !original.groups.isEmpty { return (.groups, "a feed on the server needs a group") }
        return nil
    }

    private mutating func save(in context: ScreenContext) -> [Intent] {
        let isOwnTitle = original.title == nil && text(.title) == feedsOwnTitle
        let edited = Subscription(
            url: text(.address).restoringSecrets(of: original.url),
            groups: SettingValue.elements(ofList: text(.groups)).map { SettingValue.unquoted($0.trimmed) },
            title: isOwnTitle ? nil : text(.title))
        let others = Subscription.all(in: context.configuration.feeds.options).filter { $0.name != original.name }
        guard let edited, !others.contains(where: { $0.name == edited.name }) else {
            mistake =
                edited == nil ? "the address must start with http:// or https://" : "that feed is subscribed already"
            field = .address
            return []
        }
        if let objection = objection(to: edited) {
            mistake = objection.text
            field = objection.field
            return []
        }
        guard edited != original else { return [.close] }
        moving = Load(result: { [library = context.services.directory.context.library, original] in
            if edited.url != original.url || edited.title != original.title {
                await library.editFeed(original.name, address: edited.name, title: edited.title)
            }
            return edited
        })
        return []
    }
}
