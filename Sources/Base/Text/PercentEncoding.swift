extension String {
    /// Writes as `%XX` every byte outside ASCII, and every ASCII character that `needsEscape` picks.
    package func percentEncoded(where needsEscape: (Character) -> Bool) -> String {
        var encoded = ""
        for byte in utf8 {
            let character = Character(Unicode.Scalar(byte))
            if character.isASCII && !needsEscape(character) {
                encoded.append(character)
            } else {
                let digits = String(byte, radix: 16, uppercase: true)
                encoded += digits.count == 1 ? "%0" + digits : "%" + digits
            }
        }
        return encoded
    }
}
