import NewsbellLibrary
import NewsbellPlatform

/// Collects what the engine's parts ask for during one step.
struct Round {
    let now: ClockReading
    var deadlines: Deadlines
    private(set) var effects: [EngineEffect] = []
    private(set) var libraryChanges: [LibraryChange] = []
    private let writesNothing: Bool

    init(now: ClockReading, writesNothing: Bool = false) {
        self.now = now
        self.writesNothing = writesNothing
        deadlines = Deadlines(now: now.instant)
    }

    /// The changes to the library come first, so that a catch-up or a claim finds them there.
    var allEffects: [EngineEffect] {
        libraryChanges.isEmpty || writesNothing ? effects : [.record(libraryChanges)] + effects
    }

    mutating func request(_ effect: EngineEffect) {
        effects.append(effect)
    }

    mutating func record(_ change: LibraryChange) {
        libraryChanges.append(change)
    }
}
