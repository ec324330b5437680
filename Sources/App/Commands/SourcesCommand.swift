import NewsbellModel
import NewsbellNewsAPI
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText

struct SourcesCommand: Sendable {
    let dependencies: Dependencies

    private var invocation: Invocation { dependencies.invocation }
    private var options: ServiceOptions { dependencies.configuration.feeds.options }

    /// A search by name covers every country, unless the command line sets one.
    private var country: String? {
        let isNarrowed = invocation.words.isEmpty || invocation.sets(ServiceOption.country.name)
        return isNarrowed ? NewsPreferences(options).country : nil
    }

    func run() async -> Bool {
        let reporter = Reporter(dependencies: dependencies)
        defer { reporter.checkLibrary() }
        switch await Publisher.all(context: dependencies.services.context, options: options) {
        case .failure(let failure):
            reporter.complain(of: failure, about: "the sources")
            return false
        case .success(let all):
            print(all.matching(invocation.words, country: country))
            return true
        }
    }

    private func print(_ publishers: [Publisher]) {
        if publishers.isEmpty {
            Console.complain(country.map { "no publisher matches in \($0)" } ?? "no publisher matches")
        }
        for publisher in publishers {
            Console.print(invocation.wantsJSON ? Self.json(publisher).text : Self.line(publisher))
        }
    }

    private static func line(_ publisher: Publisher) -> String {
        let columns = [
            publisher.id.padded(to: 27), publisher.name.padded(to: 30), publisher.country ?? "",
            publisher.category ?? "",
        ]
        return columns.joined(separator: " ")
    }

    private static func json(_ publisher: Publisher) -> JSON {
        JSON(fields: [
            "id": JSON(publisher.id),
            "name": JSON(publisher.name),
            "description": JSON(publisher.description),
            "url": JSON(publisher.url),
            "category": JSON(publisher.category),
            "language": JSON(publisher.language),
            "country": JSON(publisher.country),
        ])
    }
}
