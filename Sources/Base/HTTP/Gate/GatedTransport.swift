import NewsbellPlatform

/// Passes every request through the `HostGate` of its host, so that no caller can flood one.
package final class GatedTransport: HTTPTransport {
    private struct Waiter {
        let request: HTTPRequest
        /// Resumed with nil when the request may go.
        let continuation: CheckedContinuation<HTTPError?, Never>
    }

    private struct Host {
        var gate: HostGate = HostGate()
        /// Highest priority first, and within one priority in order of arrival.
        var waiters: [Waiter] = []
        var lastReplyAt: Instant = .distantPast
    }

    private let transport: any HTTPTransport
    private let clock: any TimeSource
    private let hosts: Locked<[String: Host]> = Locked([:])

    package init(_ transport: any HTTPTransport, clock: any TimeSource) {
        self.transport = transport
        self.clock = clock
    }

    package var waitingCount: Int {
        hosts.withLock { hosts in hosts.values.reduce(0) { $0 + $1.waiters.count } }
    }

    package func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        let host = request.url.hostAndPort
        if let refusal = await waitForTurn(of: request, at: host) {
            throw refusal
        }
        if request.receiver != nil {
            return try await stream(request, from: host)
        }
        let sentAt = clock.now.instant
        var response: HTTPResponse
        do {
            response = try await transport.send(request)
        } catch {
            if case .timedOut = error, hasBeenSilent(host, since: sentAt) {
                // After a change of network, the host's other connections are as dead as this one.
                transport.dropConnections(to: request.url)
            }
            finish(request, at: host, with: error)
            throw error
        }
        response.pause = HostPause(askedBy: response, now: clock.now)
        finish(request, at: host, with: response)
        return response
    }

    package func dropConnections(to url: String) {
        transport.dropConnections(to: url)
    }

    /// A stream stays open for hours, so it does not count as in flight.
    private func stream(_ request: HTTPRequest, from host: String) async throws(HTTPError) -> HTTPResponse {
        update(host) { $0.gate.finishWithoutResult() }
        let response = try await transport.send(request)
        if let pause = HostPause(askedBy: response, now: clock.now) {
            update(host) { $0.gate.begin(pause) }
        }
        return response
    }

    /// A cancelled request stays in the queue, and the transport ends it when its turn comes.
    private func waitForTurn(of request: HTTPRequest, at name: String) async -> HTTPError? {
        await withCheckedContinuation { continuation in
            update(name) { host in
                let lastAhead = host.waiters.lastIndex { $0.request.priority >= request.priority }
                let place = lastAhead.map { $0 + 1 } ?? 0
                host.waiters.insert(Waiter(request: request, continuation: continuation), at: place)
            }
        }
    }

    private func finish(_ request: HTTPRequest, at name: String, with response: HTTPResponse) {
        let failure = response.signOfTrouble(expectingJSON: request.expectsJSON)
        update(name) { host in
            host.lastReplyAt = clock.now.instant
            if let pause = response.pause {
                host.gate.begin(pause)
            }
            if let failure {
                host.gate.finish(request, with: failure, now: clock.now.instant)
            } else {
                host.gate.finishWithSuccess(request)
            }
        }
    }

    /// If other requests have been answered meanwhile, the fault is with one address and not with the connections.
    private func hasBeenSilent(_ name: String, since start: Instant) -> Bool {
        let lastReplyAt = hosts.withLock { $0[name]?.lastReplyAt } ?? .distantPast
        // A reply that was already on its way when the network changed proves nothing.
        return lastReplyAt <= start + 1
    }

    private func finish(_ request: HTTPRequest, at name: String, with error: HTTPError) {
        update(name) { host in
            switch error {
            case .cancelled, .dropped: host.gate.finishWithoutResult()
            // A large feed or page is no sign that its host is in trouble.
            case .tooLarge where !request.expectsJSON: host.gate.finishWithoutResult()
            default: host.gate.finish(request, with: error, now: clock.now.instant)
            }
        }
    }

    /// Changes a host's state, and then admits or refuses every waiting request that need wait no longer.
    private func update(_ name: String, _ change: (inout Host) -> Void) {
        hosts.withLock { hosts in
            let now = clock.now.instant
            var host = hosts.removeValue(forKey: name) ?? Host()
            change(&host)
            Self.answerWaiters(of: &host, now: now)
            if !host.gate.isAtRest(now: now) {
                hosts[name] = host
            }
        }
    }

    private static func answerWaiters(of host: inout Host, now: Instant) {
        var index = 0
        while index < host.waiters.count {
            switch host.gate.admit(host.waiters[index].request, now: now) {
            case .wait: return
            case .stepAside: index += 1
            case .send: host.waiters.remove(at: index).continuation.resume(returning: nil)
            case .refuse(let error): host.waiters.remove(at: index).continuation.resume(returning: error)
            }
        }
    }
}
