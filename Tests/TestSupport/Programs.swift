import Foundation
import NewsbellPlatform
import Testing

/// Runs a program to its end. Foundation's `Process` would wait for any server that it leaves behind, too.
@discardableResult
func run(_ arguments: [String], environment: [String: String] = [:]) async throws -> (
    status: Int32, output: String, errors: String
) {
    let scratch = Scratch()
    let inherited = ProcessInfo.processInfo.environment.filter { $0.key == "PATH" || $0.key.hasSuffix("SAN_OPTIONS") }
    let script = #""$@" >"$0/out" 2>"$0/err"; printf $? >"$0/status""#
    let child = try #require(
        ChildProcess(
            ["sh", "-c", script, scratch.path] + arguments,
            environment: environment.merging(inherited) { own, _ in own }))
    await withCheckedContinuation { continuation in child.whenFinished { _ in continuation.resume() } }
    return (try #require(Int32(scratch.read("status"))), scratch.read("out"), scratch.read("err"))
}

/// The real binary, with a home of its own, a stub browser and the fake services on loopback.
final class Installation {
    static let binary = Bundle.main.bundleURL.appending(path: "newsbell").path

    let home = Scratch()
    let site = FakeServices(clock: SystemClock())
    var environment: [String: String]
    private let server: LoopbackServer

    init() throws {
        server = LoopbackServer(site)
        environment = [
            "HOME": home.path, "LANG": "C.UTF-8", "NEWSBELL_HN_URL": server.url, "NEWSBELL_SEARCH_URL": server.url,
            "NEWSBELL_NEWSAPI_URL": server.url,
            // So that no story's link leads out of the machine.
            "all_proxy": server.url, "no_proxy": "127.0.0.1",
            "BROWSER": try home.write(
                "browser", "#!/bin/sh\necho noise >&2\nprintf '%s\\n' \"$@\" >>\"$HOME/opened\"\n"),
        ]
    }

    func address(_ path: String) -> String { server.url + path }

    func newsbell(_ arguments: String...) async throws -> (status: Int32, output: String, errors: String) {
        try await run([Self.binary] + arguments, environment: environment)
    }

    /// Runs the reader from an interactive shell in a tmux server of its own.
    func withPane(_ arguments: String = "", _ body: (TmuxPane) async throws -> Void) async throws {
        let pane = TmuxPane(folder: Scratch())
        try await run(
            pane.command + [
                "new-session", "-d", "-x", "80", "-y", "24", "sh -c 'PS1=shell: exec sh -i'", ";", "pipe-pane",
                "cat >\(pane.folder["output"])",
            ],
            environment: environment)
        let script = try pane.folder.write(
            "start", "#!/bin/sh\necho $$ >\(pane.folder["pid"])\nexec \(Self.binary) --interval 1 \(arguments)\n")
        await pane.press(script, "Enter")
        let result: Result<Void, any Error>
        do { result = .success(try await body(pane)) } catch { result = .failure(error) }
        await pane.tmux("kill-server")
        try result.get()
    }
}

struct TmuxPane {
    let folder: Scratch

    var command: [String] { ["tmux", "-u", "-f", "/dev/null", "-S", folder["socket"]] }
    var processID: Int32 { Int32(folder.read("pid").dropLast()) ?? .max }
    var bells: Int { folder.read("output").utf8.count { $0 == 7 } }
    var screen: String { get async { await tmux("capture-pane", "-p") } }

    @discardableResult
    func tmux(_ arguments: String...) async -> String { (try? await run(command + arguments).output) ?? "" }

    func press(_ keys: String...) async { _ = try? await run(command + ["send-keys"] + keys) }

    /// A failure prints the screen, which is gone with the pane by the time anyone looks.
    func shows(_ text: String) async -> Bool {
        if await eventually({ await screen.contains(text) }) { return true }
        print("“\(text)” never appeared on this screen:\n\(await screen)")
        return false
    }

    /// The site's three stories load in any order, and a key does nothing to one that has not loaded.
    func showsEveryStory() async -> Bool {
        for number in 1...3 {
            guard await shows("Story \(number)") else { return false }
        }
        return true
    }

    /// Whether a tmux format, such as `#{pane_title}`, comes to have this value.
    func has(_ format: String, _ value: String) async -> Bool {
        await eventually { await tmux("display", "-p", format) == value + "\n" }
    }
}
