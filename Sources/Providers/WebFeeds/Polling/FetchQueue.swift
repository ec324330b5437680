import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Fetches feeds, many at once but few from any one host.
actor FetchQueue {
    private struct Job {
        let subscription: Subscription
        let record: FeedRecord
        let host: String
    }

    private struct Waiter {
        var feeds: Set<String>
        let continuation: CheckedContinuation<Void, Never>
    }

    private static let concurrency: Int = 100
    private static let concurrencyPerHost: Int = 3

    /// By feed, why its last result could not be stored.
    private(set) var storeFailures: [String: String] = [:]
    private let fetcher: FeedFetcher
    private var waiting: [Job] = []
    private var runningCount: Int = 0
    private var runningByHost: [String: Int] = [:]
    /// The names of the feeds that are waiting or running.
    private(set) var unfinished: Set<String> = []
    private var waiters: [Int: Waiter] = [:]
    private var waiterCount: Int = 0

    init(fetcher: FeedFetcher) {
        self.fetcher = fetcher
    }

    /// One that is unfinished already is not added again.
    func add(_ subscriptions: [Subscription], records: [String: FeedRecord]) {
        for subscription in subscriptions where unfinished.insert(subscription.name).inserted {
            let record = records[subscription.name] ?? FeedRecord()
            let host = WebAddress(record.movedTo ?? subscription.url)?.host ?? ""
            waiting.append(Job(subscription: subscription, record: record, host: host))
        }
        startWhatMay()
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

    private func startWhatMay() {
        while runningCount < Self.concurrency {
            let index = waiting.firstIndex { runningByHost[$0.host, default: 0] < Self.concurrencyPerHost }
            guard let index else { return }
            let job = waiting.remove(at: index)
            runningCount += 1
            runningByHost[job.host, default: 0] += 1
            Task(executorPreference: Worker.news) {
                await self.finish(job, storeFailure: self.fetcher.refresh(job.subscription, known: job.record))
            }
        }
    }

    private func finish(_ job: Job, storeFailure: String?) {
        let feed = job.subscription.name
        storeFailures[feed] = storeFailure
        unfinished.remove(feed)
        runningCount -= 1
        let stillRunning = runningByHost[job.host, default: 1] - 1
        runningByHost[job.host] = stillRunning > 0 ? stillRunning : nil

        for number in waiters.keys {
            waiters[number]?.feeds.remove(feed)
            if waiters[number]?.feeds.isEmpty == true {
                release(waiter: number)
            }
        }
        startWhatMay()
    }
}
