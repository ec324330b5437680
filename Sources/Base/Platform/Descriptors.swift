/// Reads and writes that retry after a signal interrupts them.
package enum Descriptor {
    /// Returns whether every byte was written. If not, `errno` says why.
    @discardableResult
    package static func write(_ text: String, to descriptor: Int32) -> Bool {
        var rest = ArraySlice(text.utf8)
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
            if count >= 0 {
                rest = rest.dropFirst(count)
            } else if errno == EAGAIN {
                _ = canWrite(to: descriptor, withinMilliseconds: -1)
            } else if errno != EINTR {
                return false
            }
        }
        return true
    }

    /// The bytes that are there now, or nil at the end of the input.
    package static func readAvailable(from descriptor: Int32, limit: Int = 1024) -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: limit)
        let count = read(descriptor, &bytes, bytes.count)
        if count < 0, errno == EINTR || errno == EAGAIN {
            return []
        }
        return count > 0 ? Array(bytes[..<count]) : nil
    }

    /// Stops early after more than `limit` bytes. Nil after an error, which `lastError` describes.
    package static func readToEnd(_ descriptor: Int32, limit: Int) -> [UInt8]? {
        var bytes: [UInt8] = []
        errno = 0
        while bytes.count <= limit, let chunk = readAvailable(from: descriptor, limit: 16384) {
            bytes += chunk
            errno = 0
        }
        return errno == 0 ? bytes : nil
    }

    /// False for a terminal that Ctrl-S has stopped, or whose output nobody is reading.
    package static func canWrite(to descriptor: Int32, withinMilliseconds timeout: Int32 = 0) -> Bool {
        var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        return poll(&request, 1, timeout) > 0
    }

    /// What `errno` means, in the C library's words.
    package static var lastError: String {
        String(cString: strerror(errno))
    }
}
