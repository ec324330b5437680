import FoundationEssentials
import NewsbellHTTP
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Runs the user's command, and returns the password that it prints.
package typealias PasswordSource = @Sendable (_ command: String) async -> Result<String, Failure>

/// Logs in to a server with the Google Reader API, and sends requests with its tokens, which never leave memory.
actor ReaderAPISession {
    typealias Fields = [(name: String, value: String)]

    private static let apiPath: String = "reader/api/0/"
    private static let sizeLimit: Int = 64 << 20

    private let account: SyncAccount
    private let transport: any HTTPTransport
    private let password: PasswordSource
    private var auth: String?
    private var postToken: String?

    /// Set once logging in cannot work. A wrong password is not sent twice, since servers lock an account for that.
    private(set) var refusal: Failure?

    init(account: SyncAccount, transport: any HTTPTransport, password: @escaping PasswordSource) {
        self.account = account
        self.transport = transport
        self.password = password
    }

    /// A request that is refused for a stale token has had no effect, and is sent again after a new login.
    func send(_ method: HTTPRequest.Method, _ path: String, _ fields: Fields) async throws(Failure) -> Data {
        do {
            return try await sendWithTokens(method, path, fields)
        } catch .status(401) {
            (auth, postToken) = (nil, nil)
            return try await sendWithTokens(method, path, fields)
        }
    }

    private func sendWithTokens(_ method: HTTPRequest.Method, _ path: String, _ fields: Fields) async throws(Failure)
        -> Data
    {
        if auth == nil {
            auth = try await logIn()
        }
        if method == .post, postToken == nil {
            postToken = Self.token(String(decoding: try await body(.get, Self.apiPath + "token", []), as: UTF8.self))
        }
        return try await body(method, Self.apiPath + path, method == .post ? fields + [("T", postToken ?? "")] : fields)
    }

    private func logIn() async throws(Failure) -> String {
        if let refusal { throw refusal }
        guard let user = account.user, let command = account.passwordCommand else {
            throw refuse("sync-server needs sync-user and sync-password-command too")
        }
        let secret: String
        switch await password(command) {
        case .success(let text): secret = text
        case .failure(let failure): throw refuse(failure.sentence)
        }
        let reply: Data
        do {
            reply = try await body(.post, "accounts/ClientLogin", [("Email", user), ("Passwd", secret)])
        } catch .status(400), .status(401), .status(403) {
            throw refuse(
                "the server refused the name or the password; its Google Reader API must be turned on, and has a password of its own"
            )
        } catch .status(404), .status(405) {
            throw Self.noAPI
        } catch .status(503) {
            throw .unreachable("HTTP 503; the server is down, or its Google Reader API is not turned on")
        }
        let line = String(decoding: reply, as: UTF8.self).split(whereSeparator: \.isNewline).first {
            $0.hasPrefix("Auth=")
        }
        guard let auth = line.flatMap({ Self.token(String($0.dropFirst("Auth=".count))) }) else { throw Self.noAPI }
        return auth
    }

    private static let noAPI: Failure = .refused(
        advice: "there is no Google Reader API at sync-server; FreshRSS's address ends in /api/greader.php")

    func refuse(_ advice: String) -> Failure {
        refusal = .refused(advice: advice)
        return .refused(advice: advice)
    }

    private static func token(_ text: String) -> String? {
        text.cleanedLine.nonEmpty
    }

    private func body(_ method: HTTPRequest.Method, _ path: String, _ fields: Fields) async throws(Failure) -> Data {
        var request = HTTPRequest(base: account.server.text, path: path, query: method == .get ? fields : [])
        request.method = method
        request.body = method == .post ? Data(HTTPRequest.form(fields).utf8) : nil
        request.headers["Authorization"] = auth.map { "GoogleLogin auth=" + $0 }
        request.followsRedirects = false
        request.isConfidential = true
        request.sizeLimit = Self.sizeLimit
        request.deadline = .seconds(60)
        let response: HTTPResponse
        do {
            response = try await transport.send(request)
        } catch {
            throw Failure(error)
        }
        if let pause = response.pause { throw Failure(.paused(pause)) }
        if let target = response.redirectTarget.flatMap(WebAddress.init) {
            throw .refused(
                advice:
                    "the server redirects to \(target.origin.cleanedLine), and sync-server must be its final address")
        }
        guard (200..<300).contains(response.status) else { throw .status(response.status) }
        return response.body
    }
}
