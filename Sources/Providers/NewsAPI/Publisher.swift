import NewsbellModel
import NewsbellProviderKit

package struct Publisher: Hashable, Sendable {
    package let id: String
    package let name: String
    package var description: String?
    package var url: String?
    package var category: String?
    package var language: String?
    package var country: String?

    package init(id: String, name: String) {
        self.id = id
        self.name = name
    }

    /// Returns the publishers of all countries. The reply is cached for a week.
    package static func all(context: ServiceContext, options: ServiceOptions) async -> Result<[Publisher], Failure> {
        guard let account = NewsAPIAccount(options) else { return .failure(NewsAPIError.missingKey.failure) }
        let order = NewsAPIClient.Order(
            query: .publishers, urgency: .oneOff, account: account, autoRefreshedQueries: [])
        let answer = await NewsAPIClient(context: context).answer(order)
        if answer.body == nil, let error = answer.error {
            return .failure(error.failure)
        }
        return .success(NewsReply.publishers(in: answer.body))
    }
}

extension [Publisher] {
    /// Returns the publishers whose name or id contains every word. A nil country matches all countries.
    package func matching(_ text: String, country: String?) -> [Publisher] {
        let words = text.lowercased().split(separator: " ")
        return filter { publisher in
            guard country == nil || publisher.country == country else { return false }
            let names = "\(publisher.name) \(publisher.id)".lowercased()
            return words.allSatisfy(names.contains)
        }
    }
}
