import Feeds

/// The parts of a screen around its body.
struct Chrome {
    var header: Line
    var keymap: Keymap
    var cursor: Int?
    /// Shown in the rule below the header.
    var banner: Line?
    var status: [Line] = []
    /// Actions that are of no use here, and so get no hint and no help.
    var idleActions: [Action] = []

    var usefulBindings: [Binding] { keymap.bindings.filter { !idleActions.contains($0.action) } }
}

/// A screen's state: how keys change it, and how it is drawn.
protocol ScreenState {
    /// The feed that it shows, if any, for the view model to keep fresh.
    var storyList: StoryList? { get }

    func chrome(in scene: Scene) -> Chrome
    func body(in scene: Scene) -> [Line]
    mutating func handle(_ action: Action, in scene: Scene) -> [Intent]

    /// Takes a key that is bound to no action.
    mutating func type(_ key: Key, in scene: Scene)
    /// Brings the state in line with the scene, after every event.
    mutating func settle(in scene: Scene) -> [Effect]
}

extension ScreenState {
    var storyList: StoryList? { nil }

    mutating func type(_ key: Key, in scene: Scene) {}
    mutating func settle(in scene: Scene) -> [Effect] { [] }
}
