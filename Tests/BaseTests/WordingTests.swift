import NewsbellText
import Testing

struct WordingTests {
    @Test(arguments: [
        ("lst", "list"), ("lsit", "list"), ("stat", "status"), ("intervl", "interval"), ("unread", nil),
        ("search", nil),
        ("x", nil),
    ])
    func onlyANearWordIsSuggested(typed: String, guess: String?) {
        #expect(["list", "watch", "status", "stream", "interval"].nearest(to: typed) == guess)
    }

    @Test(arguments: [
        ("see https://e.example/a, or HTTP://f.example.", ["https://e.example/a", "HTTP://f.example"]),
        ("(https://e.example/Tide_(sea))", ["https://e.example/Tide_(sea)"]),
        ("curl 'https://e.example/?a=1&b=2' <https://f.example>", ["https://e.example/?a=1&b=2", "https://f.example"]),
        ("日本https://e.example/日本。次", ["https://e.example/日本"]), ("http:// and ftp://e.example", []),
    ])
    func addressesAreFoundInText(text: String, addresses: [String]) {
        #expect(text.addressRanges.map { String(text[$0]) } == addresses)
    }

    @Test func aLongWordStaysWholeWhereThereIsRoom() {
        let text = "see abcdefghijkl now"
        #expect(text.lineRanges(width: 7, longestWord: 12).map { text[$0] } == ["see", "abcdefghijkl", "now"])
        #expect(text.lineRanges(width: 7, longestWord: 11).map { text[$0] } == ["see", "abcdefg", "hijkl", "now"])
    }

    @Test func aMessageNamesKeysByTheirActionsAndTakesOtherTextAsItIs() {
        let remote = "\\(keyOf: .save)"
        let message: Message = "\(keyOf: Action("save")) saves \(remote)"
        #expect(message.text { "<\($0.name)>" } == "<save> saves \(remote)")
    }
}
