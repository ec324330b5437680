import NewsbellPlatform
import NewsbellText

extension String {
    /// Browsers read these character sets as supersets of what the names mean to iconv.
    private static let webCharsets: [String: String] = [
        "iso-8859-1": "windows-1252", "latin1": "windows-1252", "us-ascii": "windows-1252", "shift_jis": "cp932",
        "shift-jis": "cp932", "x-sjis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "euc-kr": "cp949",
        "ks_c_5601-1987": "cp949",
    ]

    /// A byte that is invalid in the character set becomes `�`.
    package init(decoding bytes: [UInt8], charset: String) throws(ParseFailure) {
        let name = charset.lowercased()
        guard name != "utf-8" else {
            self.init(decoding: bytes, as: UTF8.self)
            return
        }
        guard let converter = iconv_open("UTF-8", Self.webCharsets[name] ?? name), Int(bitPattern: converter) != -1
        else {
            throw .unknownCharset(charset.cleanedLine.limited(to: 40))
        }
        defer { iconv_close(converter) }

        // The buffer is large enough because no input byte becomes more than four bytes of UTF-8.
        var input = bytes
        self.init(unsafeUninitializedCapacity: bytes.count * 4 + 4) { output in
            input.withUnsafeMutableBytes { input in
                var source = input.baseAddress?.assumingMemoryBound(to: CChar.self)
                var target = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
                var unread = input.count
                var room = output.count
                while iconv(converter, &source, &unread, &target, &room) < 0, unread > 0, room > 0 {
                    // 0xFF is never valid in UTF-8, so `String` turns it into the replacement character.
                    target?.pointee = CChar(truncatingIfNeeded: 0xFF)
                    target = target?.successor()
                    room -= 1
                    source = source?.successor()
                    unread -= 1
                }
                return output.count - room
            }
        }
    }

    /// The `charset` of a content type such as `text/html; charset=utf-8`.
    package var charsetParameter: String? {
        let lowercased = lowercased()
        guard let label = lowercased.firstRange(of: "charset") else { return nil }
        let value = lowercased[label.upperBound...].drop { " =\"'".contains($0) }
        return String(value.prefix { !" ;,\"'".contains($0) }).nonEmpty
    }
}

extension [UInt8] {
    /// The character set that a byte order mark declares.
    package var markedCharset: String? {
        if starts(with: [0xEF, 0xBB, 0xBF]) { return "utf-8" }
        return starts(with: [0xFF, 0xFE]) || starts(with: [0xFE, 0xFF]) ? "utf-16" : nil
    }
}
