import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import Testing

@testable import NewsbellEngine
@testable import TestSupport

/// A service whose posts have names and not numbers, and which gives no hints of changes.
struct NamedPostsTests {
    struct Forum: DiscussionSource {
        static let id = StoryID(service: ServiceID("forum"), key: "12e345")

        /// Each comment's time, by its name.
        let comments = Locked(["zz9": 100, "007": 200])

        func story(ofDiscussion id: PostID, validator: String?) async -> Fetched<Story> {
            var story = Story(id: Self.id, title: "A thread")
            story.discussion = DiscussionLink(id: Self.id, url: address(of: id))
            story.replies = comments.current.sorted { $0.value < $1.value }.map { PostID($0.key) }
            story.comments = story.replies.count
            return .found(story, validator: nil)
        }

        func comment(_ id: PostID, validator: String?) async -> Fetched<NewsbellModel.Comment> {
            var comment = Comment(id: id)
            comment.time = comments.current[id.description]
            return .found(comment, validator: nil)
        }

        func address(of post: PostID) -> String { "https://forum.example/\(post)" }
        func post(atAddress address: String) -> PostID? { nil }
        func failure(forUnknown post: PostID) -> Failure { .status(404) }
    }

    @Test func theDiscussionIsStoredAndLaterCommentsAreNew() async throws {
        let forum = Forum()
        let library = Library()
        func load() async throws -> DiscussionSnapshot {
            try #require(
                await DiscussionViewModel.loadOnce(Forum.id, from: forum, store: library, clock: SystemClock()))
        }
        let story = try #require(try await load().story)
        library.mark(.saved(story, at: 0))
        forum.comments.withLock { $0["abc"] = 300 }

        let second = try await load()
        #expect(second.rows.map(\.id.description) == ["zz9", "007", "abc"])
        #expect(second.rows.filter(second.cameAfterFirstVisit).map(\.id) == [.name("abc")])
        #expect(await library.stories(in: .saved) == [story])
    }
}
