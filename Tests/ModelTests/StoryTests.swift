import NewsbellModel
import Testing

@testable import TestSupport

struct StoryTests {
    @Test func theSameKeyInTwoServicesIsTwoStories() {
        let guid = StoryID(service: ServiceID("web"), key: "12345")
        let table = StoryTable([.item(12345, "An item"), Story(id: guid, title: "An entry")])
        #expect(table.count == 2)
        #expect(table[guid]?.title == "An entry")
        #expect(table[guid]?.discussion == nil)
    }

    @Test(arguments: [StoryID.item(7), .article("https://e.example/a:b"), .article("\u{301}x")])
    func anIDIsStoredAndReadBack(id: StoryID) {
        #expect(StoryID(qualifiedName: id.qualifiedName) == id)
    }

    @Test func aChangeToATableLeavesItsCopyAlone() {
        var table = StoryTable((1...500).map { .item($0) })
        let copy = table
        table[.item(7)] = nil
        #expect(table.count == 499)
        #expect(copy[.item(7)] != nil)
        #expect(table != copy)
    }
}
