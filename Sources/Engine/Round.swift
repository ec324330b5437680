import NewsbellPlatform

/// Collects what the engine's parts ask for during one step.
struct Round {
    let now: ClockReading
    var deadlines: Deadlines
    private(set) var effects: [EngineEffect] = []
    private(set) var storeChanges: [StoreChange] = []

    init(now: ClockReading) {
        self.now = now
        deadlines = Deadlines(now: now.instant)
    }

    /// The changes to the store come first, so that a catch-up or a claim finds them there.
    var allEffects: [EngineEffect] {
        storeChanges.isEmpty ? effects : [.record(storeChanges)] + effects
    }

    mutating func request(_ effect: EngineEffect) {
        effects.append(effect)
    }

    mutating func record(_ change: StoreChange) {
        storeChanges.append(change)
    }
}
