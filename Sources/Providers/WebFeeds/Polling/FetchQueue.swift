import NewsbellLibrary
import NewsbellPlatform
import NewsbellProviderKit

/// Fetches web feeds, many at once. The host gate keeps each host to a few.
actor FetchQueue {
    private struct Job {
        let subscription: Subscription
        let record: FeedRecord
    }

    private struct Waiter {
        var feeds: Set<String>
        let continuation: CheckedContinuation<Void, Never>
    }

    private static let concurrency: Int = 100

    /// By feed, why its last result could not be stored.
    private(set) var storeFailures: [String: String] = [:]
    /// The names of the feeds that are waiting or running.
    private(set) var unfinished: Set<String> = []
    private let fetcher: FeedFetcher
    private var waiting: ArraySlice<Job> = []
    private var waiters: [Int: Waiter] = [:]
    private var waiterCount: Int = 0

    init(fetcher: FeedFetcher) {
        self.fetcher = fetcher
    }

    /// Adds the subscriptions that have a record and are not in the queue already.
    ///
    /// The hosts take turns, so that one with hundreds of feeds cannot fill every slot with requests that wait at its gate.
    func add(_ subscriptions: [Subscription], records: [String: FeedRecord]) {
        var countsByHost: [String: Int] = [:]
        var jobs: [(turn: Int, job: Job)] = []
        for subscription in subscriptions {
            guard let record = records[subscription.name], unfinished.insert(subscription.name).inserted else {
                continue
            }
            let host = PollPlan.host(of: subscription.name, record)
            countsByHost[host, default: 0] += 1
            jobs.append((countsByHost[host] ?? 0, Job(subscription: subscription, record: record)))
        }
        waiting = ArraySlice(waiting + jobs.sorted { $0.turn < $1.turn }.map(\.job))
        startWaitingJobs()
    }

    /// Returns when all these feeds are finished, or at the deadline.
    func wait(for feeds: Set<String>, until deadline: Instant) async {
        let awaited = feeds.intersection(unfinished)
        guard !awaited.isEmpty else { return }
        waiterCount += 1
        let number = waiterCount
        let timer = Task(executorPreference: Worker.news) { [clock = fetcher.context.clock] in
            await clock.sleep(until: deadline)
            await self.release(waiter: number)
        }
        await withCheckedContinuation { waiters[number] = Waiter(feeds: awaited, continuation: $0) }
        timer.cancel()
    }

    private func release(waiter number: Int) {
        waiters.removeValue(forKey: number)?.continuation.resume()
    }

    private func startWaitingJobs() {
        while unfinished.count - waiting.count < Self.concurrency, let job = waiting.popFirst() {
            Task(executorPreference: Worker.news) {
                await self.finish(job, storeFailure: self.fetcher.refresh(job.subscription, known: job.record))
            }
        }
        // An empty slice would still hold every job.
        waiting = waiting.isEmpty ? [] : waiting
    }

    private func finish(_ job: Job, storeFailure: String?) {
        let feed = job.subscription.name
        storeFailures[feed] = storeFailure
        unfinished.remove(feed)
        for number in waiters.keys {
            waiters[number]?.feeds.remove(feed)
            if waiters[number]?.feeds.isEmpty == true {
                release(waiter: number)
            }
        }
        startWaitingJobs()
    }
}
