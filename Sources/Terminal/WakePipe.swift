import CLibc
import Glibc

/// Wakes the main thread's `poll` from a signal handler or another thread, and tells it one byte.
package struct WakePipe: Sendable {
    let readEnd: Int32
    let writeEnd: Int32

    package init() {
        var ends: [Int32] = [-1, -1]
        pipe2(&ends, O_CLOEXEC | O_NONBLOCK)
        (readEnd, writeEnd) = (ends[0], ends[1])
    }

    package func wake(with byte: UInt8 = 0) {
        var byte = byte
        write(writeEnd, &byte, 1)
    }

    func drain() -> [UInt8] { readAvailable(from: readEnd) ?? [] }
}

/// Nil at the end of input.
func readAvailable(from descriptor: Int32) -> [UInt8]? {
    var bytes = [UInt8](repeating: 0, count: 1024)
    let count = read(descriptor, &bytes, bytes.count)
    if count < 0, errno == EINTR || errno == EAGAIN { return [] }
    return count > 0 ? Array(bytes[..<count]) : nil
}
