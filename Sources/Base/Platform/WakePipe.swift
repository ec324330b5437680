/// Wakes a thread's `poll` from a signal handler or another thread, by sending one byte.
package struct WakePipe: Sendable {
    private let ends: PipeEnds

    package init() {
        // With no descriptor to spare, `poll` skips this pipe and waits for its other sources.
        ends = Platform.makePipe(isBlocking: false) ?? PipeEnds(reading: -1, writing: -1)
    }

    /// The descriptor to wait on.
    package var readingEnd: Int32 { ends.reading }

    package func wake(with byte: UInt8 = 0) {
        var byte = byte
        write(ends.writing, &byte, 1)
    }

    package func drain() -> [UInt8] {
        Descriptor.readAvailable(from: ends.reading) ?? []
    }
}
