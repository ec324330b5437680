import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

@testable import TestSupport

/// The real view model and store, on a manual clock.
final class OpenDiscussion {
    let clock = ManualClock()
    let site: FakeServices
    let snapshots = Locked<[DiscussionSnapshot]>([])
    private let store = Library()
    private let services: TestServices
    private var model: DiscussionViewModel?

    init() {
        site = FakeServices(clock: clock, stories: 1)
        services = TestServices(site, clock: clock)
    }

    lazy var ahead = CommentsAhead(services: services.directory)

    var latest: DiscussionSnapshot { snapshots.current.last ?? DiscussionSnapshot(id: .item(0), story: nil) }
    var outline: [String] { latest.rows.map { "\($0.depth) \($0.comment?.text.plainText ?? $0.stub ?? "")" } }

    func open(_ id: Int = 1, keepingHistory: Bool = false, _ opening: DiscussionOpening = DiscussionOpening()) async {
        await model?.stop()
        guard let source = services.directory.discussions(of: StoryID.item(id).service) else { return }
        model = DiscussionViewModel(id: .item(id), source: source, store: store, ahead: ahead, clock: clock) {
            [snapshots] snapshot in
            snapshots.withLock { $0 = (keepingHistory ? $0 : []) + [snapshot] }
        }
        await model?.start(opening)
        await wait(0)
    }

    func wait(_ seconds: Seconds) async {
        await clock.advance(by: seconds) {
            await clock.settle(parked: { site.openStreamCount + services.gate.waitingCount }) {
                await model?.taskCount ?? 0
            }
        }
    }
}
