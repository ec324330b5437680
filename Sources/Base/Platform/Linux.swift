import CLibc
// Other targets import the C library through this one, so that a port has one place to change.
@_exported import Glibc

/// System calls that are specific to Linux or glibc.
package enum Platform {
    /// A monotonic clock that keeps running while the machine sleeps.
    package static var secondsSinceBoot: Double {
        seconds(on: CLOCK_BOOTTIME)
    }

    package static var unixTime: Double {
        seconds(on: CLOCK_REALTIME)
    }

    /// Keeps freed memory from adding up over days. By default, each thread keeps what it has freed to itself, and large
    /// buffers move into the heap, where the holes that they leave come to 3 MiB in a week.
    package static func tuneAllocatorForLongRun() {
        use_one_malloc_arena()
        fix_mmap_threshold()
    }

    /// Under any locale that is not UTF-8, ncurses draws text outside ASCII as blanks.
    package static func useUnicodeLocale() {
        let hasUsersLocale = setlocale(LC_CTYPE, "") != nil
        let encoding = String(cString: nl_langinfo(nl_item(CODESET)))
        if !hasUsersLocale || encoding != "UTF-8" {
            setlocale(LC_CTYPE, "C.UTF-8")
        }
    }

    package static func useUnicodeLocaleInThisThread() {
        uselocale(unicode_locale())
    }

    /// The terminal cells that a scalar takes, or nil if the C library does not know the scalar.
    package static func cellWidth(of scalar: Unicode.Scalar) -> Int? {
        let width = Int(cell_width(scalar.value))
        return width < 0 ? nil : width
    }

    /// A pipe that other programs do not inherit.
    package static func makePipe(isBlocking: Bool) -> PipeEnds? {
        var ends: [Int32] = [-1, -1]
        let flags = isBlocking ? O_CLOEXEC : O_CLOEXEC | O_NONBLOCK
        guard pipe2(&ends, flags) == 0 else { return nil }
        return PipeEnds(reading: ends[0], writing: ends[1])
    }

    /// An in-memory file with these bytes. Unlike a pipe, it never blocks the writer.
    package static func makeMemoryFile(holding bytes: [UInt8]) -> Int32? {
        let descriptor = memfd_create("input", 0)
        guard descriptor >= 0 else { return nil }
        guard pwrite(descriptor, bytes, bytes.count, 0) == bytes.count else {
            close(descriptor)
            return nil
        }
        return descriptor
    }

    private static func seconds(on clock: clockid_t) -> Double {
        var time = timespec()
        clock_gettime(clock, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
}

package struct PipeEnds: Sendable {
    package let reading: Int32
    package let writing: Int32
}

/// A timer on the clock of `Platform.secondsSinceBoot`, so that it is not late after the machine has slept. The
/// descriptor is never closed.
package struct BootTimer: Sendable {
    private let descriptor: Int32 = timerfd_create(CLOCK_BOOTTIME, Int32(TFD_CLOEXEC))

    package init?() {
        guard descriptor >= 0 else { return nil }
    }

    /// Nil stops the timer. Safe to call while another thread waits.
    package func set(to secondsSinceBoot: Double?) {
        var setting = itimerspec()
        if let secondsSinceBoot {
            // The extra microsecond keeps the timer from firing early, and avoids zero, which would stop it.
            let seconds = min(max(0, secondsSinceBoot), Double(Int32.max)) + 1e-6
            setting.it_value = timespec(
                tv_sec: Int(seconds), tv_nsec: Int(seconds.truncatingRemainder(dividingBy: 1) * 1e9))
        }
        timerfd_settime(descriptor, Int32(TFD_TIMER_ABSTIME), &setting, nil)
    }

    package func wait() {
        var count: UInt64 = 0
        _ = read(descriptor, &count, MemoryLayout<UInt64>.size)
    }
}
