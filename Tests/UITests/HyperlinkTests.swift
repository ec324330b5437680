import NewsbellWidgets
import Testing

@testable import NewsbellTerminal

struct HyperlinkTests {
    func overlay(link: String) -> String {
        let line = Line("日 ") + Line("part", look: .role(.match), link: link)
        return Hyperlinks(theme: Theme([.match: Style(.underline)]), palette: Palette(size: 256)).overlay(for: [
            Line(), line,
        ])
    }

    @Test func aPartOfALinkLeadsToTheWholeAddress() {
        #expect(
            overlay(link: "https://e.example/é b")
                == "\u{1B}7\u{1B}[2;4H\u{1B}[0;4m\u{1B}]8;;https://e.example/%C3%A9%20b\u{1B}\\part\u{1B}]8;;\u{1B}\\\u{1B}8"
        )
    }

    @Test(arguments: ["file:///etc/hosts", "https://e.example/\u{1B}\\"]) func onlyAWebAddressBecomesOne(link: String) {
        #expect(overlay(link: link) == "")
    }
}
