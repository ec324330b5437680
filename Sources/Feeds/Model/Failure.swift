/// Why a service gave nothing, and the one place where that is put into words.
package enum Failure: Error, Hashable, Sendable {
    case unreachable(String)
    case status(Int)
    case invalidReply(String)
    case emptyList
    case notPublishedYet
    case noSuchItem(Int)
    case missingKey
    case budgetSpent
    case askedElsewhere
    /// NewsAPI's own `code` and `message`.
    case refused(code: String, message: String?)

    package var sentence: String {
        switch self {
        case .unreachable(let reason): reason
        case .status(let status): "HTTP \(status)"
        case .invalidReply(let reason): "invalid reply: \(reason)"
        case .emptyList: "the service sent an empty list"
        case .notPublishedYet: "the service has not published it yet"
        case .noSuchItem(let id): "Hacker News has no item \(id); check the id"
        case .missingKey: "This needs a NewsAPI key: get one at https://newsapi.org/register and set NEWSAPI_KEY"
        case .budgetSpent: "The NewsAPI budget is spent for now; wait, or raise newsapi-budget"
        case .askedElsewhere: "Waiting for the reply to a request just sent"
        case .refused(let code, let message): Self.advice(for: code, detail: message.map { " (\($0))" } ?? "")
        }
    }

    /// Whether the network or the server is at fault, as opposed to the request or the key.
    package var isOutage: Bool {
        switch self {
        case .noSuchItem, .missingKey, .budgetSpent, .askedElsewhere, .refused: false
        default: true
        }
    }

    private static func advice(for code: String, detail: String) -> String {
        switch code {
        case "apiKeyMissing": "NewsAPI received no key; set NEWSAPI_KEY"
        case "apiKeyInvalid": "NewsAPI rejected the key; check NEWSAPI_KEY"
        case "apiKeyDisabled": "NewsAPI has disabled the key; get a new one at newsapi.org"
        case "apiKeyExhausted": "The NewsAPI key has no requests left; wait, or change its plan"
        case "rateLimited": "NewsAPI's request limit is reached; wait, or lower newsapi-budget"
        case "sourceDoesNotExist": "NewsAPI has no such source; `newsbell sources` lists the ids"
        case "sourcesTooMany": "NewsAPI takes fewer sources at once; name one"
        case "maximumResultsReached": "The NewsAPI plan gives no more results; narrow the search"
        case "parametersMissing": "NewsAPI needs more to go on; add a word or a source"
        case "parameterInvalid", "parametersIncompatible": "NewsAPI cannot use this request; change it\(detail)"
        case "unexpectedError": "NewsAPI had an error of its own; try again later"
        default: "NewsAPI refused with \(code); see newsapi.org/docs/errors\(detail)"
        }
    }
}
