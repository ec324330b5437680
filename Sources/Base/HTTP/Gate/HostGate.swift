import NewsbellPlatform

/// Decides whether one host may be sent another request.
///
/// Each host has a budget of failures, its allowance. A request in flight reserves one unit, and a failure spends
/// it. One unit returns with each success, and one every few seconds. However many callers retry, a failing host
/// therefore gets a short burst and then a trickle.
struct HostGate: Sendable {
    enum Verdict: Equatable {
        case send
        /// Ask again when a request in flight has ended.
        case wait
        /// Like `wait`, but only the request's own `hostLimit` is reached, so requests behind it may pass.
        case stepAside
        case refuse(HTTPError)
    }

    static let concurrency: Int = 40
    static let fullAllowance: Double = 48
    /// The time after which one more failure is allowed.
    static let refillPeriod: Seconds = 5
    private static let allowanceAfterRecovery: Double = 16
    private static let failingAddressLimit: Int = 2000

    private var inFlight: Int = 0
    private var allowance: Double = fullAllowance
    private var refilledAt: Instant = .distantPast
    private var lastFailure: HTTPError?
    /// Whether the most recently finished request failed.
    private var hasJustFailed: Bool = false
    private var failingAddresses: Set<String> = []
    private var pause: HostPause?

    /// Whether a new gate would act the same as this one.
    mutating func isAtRest(now: Instant) -> Bool {
        catchUp(to: now)
        return inFlight == 0 && pause == nil && allowance >= Self.fullAllowance
    }

    /// After `.send`, the caller must call one of the `finish` methods.
    mutating func admit(_ request: HTTPRequest, now: Instant) -> Verdict {
        catchUp(to: now)
        if let pause {
            return .refuse(.paused(pause))
        }
        if let limit = request.hostLimit, inFlight >= max(1, limit) {
            return .stepAside
        }
        let usable = allowance - reserve(keptFrom: request)
        if usable < 1, let lastFailure {
            return .refuse(.heldBack(after: lastFailure))
        }
        let isAffordable = usable - Double(inFlight) >= 1 || inFlight == 0
        if !isAffordable, hasJustFailed, let lastFailure {
            // Behind requests that are slow to fail, a wait could last for hours.
            return .refuse(.heldBack(after: lastFailure))
        }
        guard isAffordable, inFlight < Self.concurrency else { return .wait }
        inFlight += 1
        return .send
    }

    mutating func finishWithSuccess(_ request: HTTPRequest) {
        inFlight -= 1
        allowance = min(Self.fullAllowance, allowance + 1)
        hasJustFailed = false
        let hasRecovered = failingAddresses.remove(request.url) != nil
        if hasRecovered {
            allowance = max(allowance, Self.allowanceAfterRecovery)
        }
    }

    mutating func finish(_ request: HTTPRequest, with failure: HTTPError, now: Instant) {
        catchUp(to: now)
        inFlight -= 1
        allowance = max(0, allowance - 1)
        lastFailure = failure
        hasJustFailed = true
        if failingAddresses.count < Self.failingAddressLimit || request.priority == .essential {
            failingAddresses.insert(request.url)
        }
    }

    /// For a request whose end says nothing about the host.
    mutating func finishWithoutResult() {
        inFlight -= 1
    }

    mutating func begin(_ newPause: HostPause) {
        if newPause.end > pause?.end ?? .distantPast {
            pause = newPause
        }
    }

    /// The part of the allowance that this request may not use, so that failing comments cannot block the lists, and
    /// a few broken items cannot block the working ones.
    private func reserve(keptFrom request: HTTPRequest) -> Double {
        if request.priority == .essential { return 0 }
        if failingAddresses.contains(request.url) { return 9 }
        return request.priority == .normal ? 3 : 6
    }

    private mutating func catchUp(to now: Instant) {
        let refill = max(0, now - refilledAt) / Self.refillPeriod
        allowance = min(Self.fullAllowance, allowance + refill)
        refilledAt = max(refilledAt, now)
        if let end = pause?.end, end <= now {
            pause = nil
        }
    }
}
