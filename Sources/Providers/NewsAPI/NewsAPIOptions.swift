import NewsbellModel
import NewsbellText

extension ServiceOption {
    package static let country: ServiceOption = ServiceOption(
        name: "country", placeholder: "CC", summary: "The country of headlines, digest and sources", defaultValue: "us",
        choices: NewsPreferences.countries
    ) { text throws(UsageError) in
        let code = text.lowercased() == "uk" ? "gb" : text.lowercased()
        guard NewsPreferences.countries.contains(code) else {
            throw UsageError(expected: "one of " + NewsPreferences.countries.joined(separator: ", "), found: text)
        }
        return code
    }

    package static let categories: ServiceOption = ServiceOption(
        name: "categories", placeholder: "LIST", summary: "The digest's sections, comma-separated",
        defaultValue: "general, technology, science", choices: NewsCategory.names
    ) { text throws(UsageError) in
        let categories: [NewsCategory] = try SettingValue.list(text, of: SettingValue.choice)
        return categories.spelledOut
    }

    package static let recency: ServiceOption = ServiceOption(
        name: "recency", placeholder: "today|week|month", summary: "How old the digest's articles may be",
        defaultValue: "week", choices: NewsPreferences.Recency.allCases.map(\.rawValue)
    ) { text throws(UsageError) in
        let recency: NewsPreferences.Recency = try SettingValue.choice(text)
        return recency.rawValue
    }

    package static let newsAPIKey: ServiceOption = ServiceOption(
        name: "newsapi-key", placeholder: "KEY", summary: "The NewsAPI key; NEWSAPI_KEY wins over it",
        secret: Secret(variable: "NEWSAPI_KEY", summary: "The NewsAPI key; wins over the settings file")
    ) { text throws(UsageError) in
        // The error leaves the value out, since it is a secret.
        guard text.utf8.allSatisfy({ $0 > 0x20 && $0 < 0x7F }) else {
            throw UsageError("a key is one word of letters and digits")
        }
        return text.nonEmpty
    }

    package static let newsAPIBudget: ServiceOption = ServiceOption(
        name: "newsapi-budget", placeholder: "N", summary: "NewsAPI requests a day, for all running readers together",
        defaultValue: "100"
    ) { text throws(UsageError) in
        String(try SettingValue.count(text, from: 2))
    }
}

/// The user's API key and its daily request budget.
struct NewsAPIAccount: Sendable {
    let key: String
    let budget: RequestBudget

    /// Returns nil if no key is set.
    init?(_ options: ServiceOptions) {
        guard let key = options[.newsAPIKey] else { return nil }
        self.key = key
        budget = RequestBudget(perDay: options[.newsAPIBudget].flatMap { Int($0) } ?? 0)
    }
}
