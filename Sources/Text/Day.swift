import Glibc

extension String {
    /// `2026-03-05`, for Unix seconds.
    package init(day time: Int) {
        var (time, fields) = (time, tm())
        gmtime_r(&time, &fields)
        var text = [CChar](repeating: 0, count: 24)
        let length = strftime(&text, text.count, "%F", &fields)
        self.init(decoding: text.prefix(length).map(UInt8.init(bitPattern:)), as: UTF8.self)
    }
}
