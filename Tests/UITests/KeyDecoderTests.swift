import Foundation
import NewsbellTerminal
import NewsbellWidgets
import Testing

@testable import TestSupport

struct KeyDecoderTests {
    @Test func bytesBecomeKeys() {
        var decoder = KeyDecoder()
        let keys = decoder.decode("\u{1B}[A\u{1B}OB\u{1B}[6~\u{1B}[99;5qé\r\u{15}\u{1B}[200~q\u{1B}[201~\u{1B}".utf8)
        #expect(keys == [.up, .down, .pageDown, "é", .enter, .control("u"), .paste("q")])
        #expect(decoder.flush() == [.escape])
    }

    @Test(arguments: [
        "[<0;10;5m", "[<35;10;5M", "[32;10;5M", "[M qq", "[[C", "[15;2~", "[7$", "[3^", "[2@", "\u{1B}[B", "\u{1B}OA",
        "é",
        "\r",
        "P>|tmux 3.3a\u{1B}\\", "]11;rgb:0000/0000/0000\u{07}", "]52;c;cQ==\u{1B}\\", "_Gi=1;OK\u{1B}\\", "[?62;4c",
        "[>84;0;0c", "[12;40R", "[?2004;2$y", "[4;2$y", "[0n", "[8;24;80t", "[I", "[O", "[?1u", "[113;5u", "[27;5;113~",
        "[5;10H", "(B", "O2P", "[201~",
    ])
    func whatIsNoKeyIsSwallowedWholeHoweverItArrives(afterEscape: String) {
        let bytes = Array("\u{1B}\(afterEscape)j".utf8)
        for cut in bytes.indices {
            var decoder = KeyDecoder()
            #expect(decoder.decode(bytes[..<cut]) + decoder.decode(bytes[cut...]) == ["j"])
        }
    }

    @Test(arguments: [
        ("q", Key.alt("q")), ("[15~", .function(5)), ("OP", .function(1)),
        ("[<0;10;5M", .mouse(MouseReport(.click, column: 9, row: 4))),
        ("[<65;300;1M", .mouse(MouseReport(.wheelDown, column: 299, row: 0))),
    ])
    func aKeyThatCanBeBoundIsOneKeyHoweverItArrives(afterEscape: String, key: Key) {
        let bytes = Array("\u{1B}\(afterEscape)j".utf8)
        for cut in bytes.indices {
            var decoder = KeyDecoder()
            #expect(decoder.decode(bytes[..<cut]) + decoder.decode(bytes[cut...]) == [key, "j"])
        }
    }

    @Test func escapeTwiceIsTwoKeysAndASlowSequenceIsWaitedFor() throws {
        var decoder = KeyDecoder()
        #expect(decoder.decode([0x1B, 0x1B]) == [])
        let escapePatience = try #require(decoder.timeout)
        #expect(decoder.flush() == [.escape, .escape])
        #expect(decoder.decode("\u{1B}[1;".utf8) == [])
        #expect(try #require(decoder.timeout) > 10 * escapePatience)
    }

    /// A mouse report's capability is only its start.
    static func restOfMouseReport(after start: String) -> String {
        let isDecimalFormat = start.hasSuffix("<")
        return isDecimalFormat ? "0;1;1M" : " !!"
    }

    @Test(arguments: ["xterm", "xterm-256color", "tmux", "screen", "linux", "rxvt", "rxvt-unicode", "vt220"])
    func noKeyOfATerminalIsTakenForAnother(terminal: String) async throws {
        let entry = try await Self.keyCapabilities(of: terminal)
        #expect(entry.count > 20)
        for (name, sequence) in entry {
            var decoder = KeyDecoder(table: KeyTable { entry[$0] })
            let rest = name == "kmous" ? Self.restOfMouseReport(after: sequence) : ""
            var keys = decoder.decode((sequence + rest + "j").utf8)
            #expect(keys.popLast() == "j", "\(name) ate the next key")
            if name == "kmous" {
                #expect(keys.allSatisfy { $0.name == "mouse" })
            } else if let key = Self.keys[name] {
                #expect(keys == [key], "\(name)")
            } else {
                // With Shift or Ctrl, a key may act as itself. One that shares another's bytes is that other.
                let twins = Self.keys.filter { entry[$0.key] == sequence }.values
                let allowed = Array(twins) + Self.modifiedKeys.filter { name.hasPrefix($0.key) }.values
                #expect(keys.allSatisfy(allowed.contains), "\(name) is taken for \(keys)")
            }
        }
    }

    static let keys: [String: Key] = [
        "kcuu1": .up, "kcud1": .down, "kcub1": .left, "kcuf1": .right, "kpp": .pageUp, "knp": .pageDown, "khome": .home,
        "kend": .end, "kent": .enter, "kcbt": .backTab, "kcbt2": .backTab, "kdch1": .delete, "kbs": .backspace,
        "kspd": .control("z"),
    ].merging((1...12).map { ("kf\($0)", .function($0)) }) { $1 }
    static let modifiedKeys: [String: Key] = [
        "kUP": .up, "kri": .up, "kDN": .down, "kind": .down, "kLFT": .left, "kRIT": .right, "kPRV": .pageUp,
        "kNXT": .pageDown, "kHOM": .home, "kEND": .end, "kDC": .delete,
    ]

    static func keyCapabilities(of terminal: String) async throws -> [String: String] {
        let listing = try await run(["infocmp", "-1", "-x", terminal]).output
        var entry: [String: String] = [:]
        for match in listing.matches(of: /(?m)^\t(k\w+)=(.*),$/) {
            entry[String(match.1)] = String(match.2).replacing(/\\E|\\\^|\\177|\^./) { code in
                switch code.output {
                case "\\E": "\u{1B}"
                case "\\^": "^"
                case "\\177", "^?": "\u{7F}"
                default: String(Unicode.Scalar((code.output.utf8.last ?? 0) & 0x1F))
                }
            }
        }
        return entry
    }
}
