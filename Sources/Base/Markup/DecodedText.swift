import NewsbellText

/// The text of a file, read in the character set that was declared for it, or else as UTF-8. Nothing is guessed.
package struct DecodedText {
    package let text: String
    /// Why some letters are wrong, if that can be told.
    package var damage: String?

    package init(_ bytes: [UInt8], declared: String?) throws(ParseFailure) {
        let charset = bytes.markedCharset ?? declared ?? "utf-8"
        let isUTF8 = ["utf-8", "utf8"].contains(charset.lowercased())
        let validText = String(validating: bytes, as: UTF8.self)
        if isUTF8, let validText {
            text = validText
            damage = nil
            return
        }
        text = try String(decoding: bytes, charset: charset)
        let name = charset.cleanedLine.limited(to: 40)
        if validText != nil, bytes.contains(where: { $0 >= 0x80 }) {
            // Text in any other character set is almost never valid UTF-8 by chance.
            damage = "it declares the character set \(name) but looks like UTF-8, so some letters are wrong"
        } else if !text.unicodeScalars.contains("\u{FFFD}") {
            damage = nil
        } else if declared == nil {
            damage = "it is not UTF-8 and declares no other character set, so some letters show as �"
        } else {
            damage = "it is not all in the character set that it declares, \(name), so some letters show as �"
        }
    }
}
