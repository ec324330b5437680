import NewsbellPlatform
import Testing

struct SystemCallsTests {
    @Test func calendarTimeGoesBothWays() {
        let time = CalendarTime(year: 2026, month: 3, day: 5, hour: 14, minute: 2, second: 0)
        #expect(time.unixTime == 1_772_719_320)
        #expect(CalendarTime(unixTime: 1_772_719_320) == time)
    }

    @Test func aChildsResultIsKnown() {
        #expect(ChildProcess(["true"], environment: [:])?.wait() == true)
        #expect(ChildProcess(["false"], environment: [:])?.wait() == false)
        #expect(ChildProcess(["no-such-program"], environment: [:]) == nil)
    }

    @Test func aMemoryFileReadsAsItsBytes() throws {
        let file = try #require(Platform.makeMemoryFile(holding: [1, 2, 3]))
        defer { close(file) }
        #expect(Descriptor.readAvailable(from: file) == [1, 2, 3])
        #expect(Descriptor.readAvailable(from: file) == nil)
    }
}
