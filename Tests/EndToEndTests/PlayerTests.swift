import Foundation
import Testing

@testable import TestSupport

struct PlayerTests {
    /// The stub notes its arguments and whether it has the terminal, and a graphical one keeps running.
    @Test(arguments: [("audio/mpeg", "terminal"), ("video/mp4", "window")])
    func mpvGetsTheAddressAsOneArgumentAndTheTerminalOnlyForAudio(type: String, place: String) async throws {
        let app = try Installation()
        let script = #"if [ -t 0 ]; then echo "terminal $# $1"; else echo "window $# $1"; sleep 5; fi >>"$HOME/played""#
        try app.home.write("bin/mpv", "#!/bin/sh\n" + script)
        app.environment["PATH"] = app.home["bin"] + ":" + (ProcessInfo.processInfo.environment["PATH"] ?? "")
        app.environment["DISPLAY"] = ":stub"
        let item = "<item><title>Fog</title><enclosure url='http://a.example/1;$(id) x' type='\(type)'/></item>"
        app.site.publish("/feed", Data("<rss>\(item)</rss>".utf8))
        try await app.withPane("--feed " + app.address("feed")) { pane in
            #expect(await pane.shows("▶ \(type.prefix(5))"))
            await pane.press("p")
            #expect(await pane.shows("0 unread"))
        }
        #expect(app.home.read("played") == place + " 1 http://a.example/1;$(id) x\n")
    }
}
