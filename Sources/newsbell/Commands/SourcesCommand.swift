import Feeds
import Text

struct SourcesCommand: Sendable {
    let wiring: Wiring

    func run() async -> Bool {
        defer { wiring.checkStore() }
        switch await wiring.services.newsAPI.publishers() {
        case .failure(let failure):
            wiring.complain(of: failure, about: "the sources")
            return false
        case .success(let all):
            // A name is looked for in every country, unless one is asked for.
            let isNarrowed = wiring.invocation.words.isEmpty || wiring.invocation.sets("country")
            let country = isNarrowed ? wiring.settings.preferences.country : nil
            let publishers = all.matching(wiring.invocation.words, country: country)
            if publishers.isEmpty { Console.complain("no publisher matches" + (country.map { " in \($0)" } ?? "")) }
            for publisher in publishers {
                Console.print(wiring.invocation.wantsJSON ? Self.json(publisher).text : Self.line(publisher))
            }
            return true
        }
    }

    private static func line(_ publisher: Publisher) -> String {
        [publisher.id.padded(to: 27), publisher.name.padded(to: 30), publisher.country ?? "", publisher.category ?? ""]
            .joined(separator: " ")
    }

    private static func json(_ publisher: Publisher) -> JSON {
        JSON(fields: [
            "id": JSON(publisher.id), "name": JSON(publisher.name), "description": JSON(publisher.description),
            "url": JSON(publisher.url), "category": JSON(publisher.category), "language": JSON(publisher.language),
            "country": JSON(publisher.country),
        ])
    }
}
