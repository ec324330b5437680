import NewsbellModel
import Testing

@testable import TestSupport

struct StoryTests {
    @Test func theSameKeyInTwoServicesIsTwoStories() {
        #expect(StoryID(service: ServiceID("web"), key: "12345") != .item(12345))
    }

    @Test(arguments: [StoryID.item(7), .article("https://e.example/a:b"), .article("\u{301}x")])
    func anIDIsStoredAndReadBack(id: StoryID) {
        #expect(StoryID(qualifiedName: id.qualifiedName) == id)
    }

    @Test(arguments: ["7", "007", "-0", "1e5", "abc", "99999999999999999999"])
    func aPostsIDKeepsItsSpelling(text: String) {
        #expect(PostID(text).description == text)
    }
}
