import NewsbellModel
import Testing

@testable import NewsbellEngine

struct ChangeListTests {
    @Test(arguments: [
        // Changes were put in front.
        (next: [9, 5, 4, 3, 2], news: [9, 5]),
        (next: [9, 2, 5, 4, 3], news: [9, 2, 5]),
        (next: [5, 4, 3, 2, 1], news: [5]),
        // Fresh batches.
        (next: [9, 8, 4, 2], news: [9, 8, 4, 2]),
        (next: [1, 2, 3, 4, 5], news: [1, 2, 3, 4, 5]),
        (next: [], news: []),
    ])
    func onlyWhatMayHaveChangedIsNews(next: [Int], news: [Int]) {
        var list = ChangeList()
        #expect(list.replace(with: [5, 4, 3, 2, 1]) == [5, 4, 3, 2, 1])
        #expect(list.replace(with: next.map(PostID.number)) == news.map(PostID.number))
    }
}
