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

    /// Replaces a file in one step, once its new text is on disk. Returns whether that worked. If not, `errno` says why.
    package static func replaceFile(at path: String, with text: String, mode: mode_t) -> Bool {
        let nameStart = path.lastIndex(of: "/").map(path.index(after:)) ?? path.startIndex
        let draft = "\(path[..<nameStart]).\(path[nameStart...]).\(getpid())"
        unlink(draft)
        let descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { return false }
        // Some network and removable file systems have no modes.
        fchmod(descriptor, mode)
        let isDone = write(text, to: descriptor) && fsync(descriptor) == 0 && rename(draft, path) == 0
        let cause = errno
        close(descriptor)
        unlink(draft)
        errno = cause
        return isDone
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
