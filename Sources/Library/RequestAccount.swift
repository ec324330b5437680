import NewsbellPlatform
import NewsbellProviderKit

/// The requests that all panes have spent of a metered service's budget.
final class RequestAccount {
    private let file: StoreFile
    /// While the disk takes no writes, the account goes on here, so that the budget holds for this run.
    private var unwrittenRequests: [SpentRequest] = []

    init(file: StoreFile) {
        self.file = file
    }

    func requests(now: Timestamp) -> [SpentRequest] {
        let written = try? file.use { try UserTables(database: $0).requests(since: now - .day) }
        return withUnwritten(written ?? [], now: now)
    }

    func spend(_ request: SpentRequest, if isAllowed: ([SpentRequest]) -> Bool) -> Bool {
        unwrittenRequests.removeAll { $0.at <= request.at - .day }
        do {
            return try file.use { database in
                try database.write {
                    let tables = UserTables(database: database)
                    let spent = withUnwritten(try tables.requests(since: request.at - .day), now: request.at)
                    guard isAllowed(spent) else { return false }
                    try tables.add(request)
                    return true
                }
            }
        } catch {
            guard isAllowed(requests(now: request.at)) else { return false }
            unwrittenRequests.append(request)
            return true
        }
    }

    private func withUnwritten(_ written: [SpentRequest], now: Timestamp) -> [SpentRequest] {
        let all = written + unwrittenRequests.filter { $0.at > now - .day }
        return all.sorted { $0.at < $1.at }
    }
}
