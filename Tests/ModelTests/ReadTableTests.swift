import NewsbellModel
import Testing

struct ReadTableTests {
    private let ferry = StoryID(service: ServiceID("harbour"), key: "7")
    private let tram = StoryID(service: ServiceID("depot"), key: "7")

    @Test func twoServicesMayUseTheSameKey() {
        var table = ReadTable()
        table[ferry] = 3
        table[tram] = 0
        #expect(table[ferry] == 3)
        #expect(table[tram] == 0)
        #expect(table.count == 2)
        #expect(Set(table.ids) == [ferry, tram])
    }

    @Test func aMarkThatIsTakenBackLeavesNoTrace() {
        var table = ReadTable()
        table[ferry] = 3
        table[ferry] = nil
        table[tram] = nil
        #expect(table.isEmpty)
        #expect(table == ReadTable())
    }

    @Test func aCopyDiffersByOneMarkAmongThousands() {
        let ids = (1...5000).map { StoryID(service: ferry.service, key: String($0)) }
        var table = ReadTable()
        for id in ids {
            table[id] = 1
        }
        var copy = table
        copy[ferry] = 2
        #expect(table[ferry] == 1)
        #expect(copy != table)
        copy[ferry] = 1
        #expect(copy == table)
        #expect(Set(copy.ids) == Set(ids))
    }

    @Test func anAbsurdCountFromTheFileStillMarksTheStory() {
        var table = ReadTable()
        table[ferry] = .max
        #expect(table[ferry] == Int(Int32.max))
    }
}
