import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

extension ServiceDescription {
    package static var waybackMachine: ServiceDescription {
        let address = Address(standard: "https://archive.org/", variable: "NEWSBELL_ARCHIVE_URL")
        return ServiceDescription(id: WaybackMachine.id, address: address, feedKinds: []) { _ in
            ServiceSources(feeds: nil)
        }
    }
}

/// Finds the Internet Archive's latest copy of a page.
struct WaybackMachine {
    struct Copy {
        /// Gives the page as it was, without the archive's toolbar.
        let link: PageLink
        let time: Int
    }

    static let id: ServiceID = ServiceID("archive")

    let context: ServiceContext

    /// The link is sent without its secrets, and a private host's is not sent to the internet at all.
    func copy(of url: String) async throws(ArticleFailure) -> Copy {
        let base = context.address(of: Self.id)
        guard !PrivateAddress.isNamed(by: url) || PrivateAddress.isNamed(by: base) else { throw .notArchived }
        var request = HTTPRequest(
            base: base, path: "wayback/available", query: [("url", String(url.withoutSecrets.prefix { $0 != "#" }))])
        request.deadline = .seconds(20)
        let snapshot: Snapshot?
        do {
            let client = JSONClient(transport: context.transport, retries: context.retries)
            snapshot =
                try await client.get(request) { body throws(HTTPError) in
                    Snapshot(try body.decodeJSON(as: LenientObject.self))
                }.value ?? nil
        } catch {
            throw .unreachable(Failure(error))
        }
        guard let snapshot else { throw .notArchived }
        // The archive names its copies with http, though it serves them with https.
        let address =
            WebAddress(base)?.isSecure == true ? "https:" + snapshot.rawAddress.drop { $0 != "/" } : snapshot.rawAddress
        return Copy(link: PageLink(address, from: .page(base)), time: snapshot.time)
    }
}

private struct Snapshot: Sendable {
    let rawAddress: String
    let time: Int

    init?(_ reply: LenientObject) {
        guard let closest = reply.object("archived_snapshots")?.object("closest"),
            let url = closest.text("url")?.asAddress,
            let stamp = closest.text("timestamp"),
            let day = stamp.wholeMatch(of: /([0-9]{4})([0-9]{2})([0-9]{2})[0-9]{6}/),
            let year = Int(day.1), let month = Int(day.2), let dayOfMonth = Int(day.3)
        else { return nil }
        rawAddress = url.replacing("/\(stamp)/", with: "/\(stamp)id_/", maxReplacements: 1)
        time = CalendarTime(year: year, month: month, day: dayOfMonth, hour: 12, minute: 0, second: 0).unixTime
    }
}
