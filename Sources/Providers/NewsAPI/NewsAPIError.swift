import NewsbellHTTP
import NewsbellModel
import NewsbellProviderKit

/// A failed NewsAPI request. All of NewsAPI's error messages are defined in this file.
enum NewsAPIError: Error, Equatable, Sendable {
    case missingKey
    case budgetSpent
    /// Another process has just sent the same request.
    case askedElsewhere
    case refused(RefusalCode, message: String?)
    case transport(HTTPError)

    var failure: Failure {
        switch self {
        case .missingKey:
            .refused(advice: "This needs a NewsAPI key: get one at https://newsapi.org/register and set NEWSAPI_KEY")
        case .budgetSpent: .refused(advice: "The NewsAPI budget is spent for now; wait, or raise newsapi-budget")
        case .askedElsewhere: .refused(advice: "Waiting for the reply to a request just sent")
        case .refused(let code, let message): .refused(advice: code.advice(message: message))
        case .transport(let error): Failure(error)
        }
    }

    /// True if an immediate retry could succeed.
    var isTemporary: Bool {
        switch self {
        case .transport(let error): error.isTemporary
        case .refused(let code, _): code == .unexpectedError
        case .missingKey, .budgetSpent, .askedElsewhere: false
        }
    }
}

/// The `code` of one of the service's error replies.
struct RefusalCode: Equatable, Sendable {
    static let keyMissing: RefusalCode = RefusalCode(name: "apiKeyMissing")
    static let keyInvalid: RefusalCode = RefusalCode(name: "apiKeyInvalid")
    static let keyDisabled: RefusalCode = RefusalCode(name: "apiKeyDisabled")
    static let keyExhausted: RefusalCode = RefusalCode(name: "apiKeyExhausted")
    static let rateLimited: RefusalCode = RefusalCode(name: "rateLimited")
    static let unknownSource: RefusalCode = RefusalCode(name: "sourceDoesNotExist")
    static let tooManySources: RefusalCode = RefusalCode(name: "sourcesTooMany")
    static let tooManyResults: RefusalCode = RefusalCode(name: "maximumResultsReached")
    static let parametersMissing: RefusalCode = RefusalCode(name: "parametersMissing")
    static let parameterInvalid: RefusalCode = RefusalCode(name: "parameterInvalid")
    static let parametersIncompatible: RefusalCode = RefusalCode(name: "parametersIncompatible")
    static let unexpectedError: RefusalCode = RefusalCode(name: "unexpectedError")

    let name: String

    fileprivate func advice(message: String?) -> String {
        let detail = message.map { " (\($0))" } ?? ""
        return switch self {
        case .keyMissing: "NewsAPI received no key; set NEWSAPI_KEY"
        case .keyInvalid: "NewsAPI rejected the key; check NEWSAPI_KEY"
        case .keyDisabled: "NewsAPI has disabled the key; get a new one at newsapi.org"
        case .keyExhausted: "The NewsAPI key has no requests left; wait, or change its plan"
        case .rateLimited: "NewsAPI's request limit is reached; wait, or lower newsapi-budget"
        case .unknownSource: "NewsAPI has no such source; `newsbell sources` lists the ids"
        case .tooManySources: "NewsAPI takes fewer sources at once; name one"
        case .tooManyResults: "The NewsAPI plan gives no more results; narrow the search"
        case .parametersMissing: "NewsAPI needs more to go on; add a word or a source"
        case .parameterInvalid, .parametersIncompatible: "NewsAPI cannot use this request; change it\(detail)"
        case .unexpectedError: "NewsAPI had an error of its own; try again later"
        default: "NewsAPI refused with \(name); see newsapi.org/docs/errors\(detail)"
        }
    }
}
