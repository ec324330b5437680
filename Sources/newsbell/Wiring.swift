import Desktop
import Feeds
import NewsbellHTTP
import Screens
import Services
import Settings
import Store
import SystemCalls
import Text

/// The program's parts, put together from the arguments, the settings file and the environment.
struct Wiring: Sendable {
    let invocation: Invocation
    let environment: [String: String]
    let settings: Settings
    /// Nil in the demo, and where there is no home.
    let settingsFile: SettingsFile?
    let storePath: String?
    let store: SQLiteStore
    let services: ServiceDirectory
    let desktop: Desktop
    let clock: SystemClock = SystemClock()

    init(invocation: Invocation, environment: [String: String]) throws(UsageError) {
        func path(in variable: String, otherwise folder: String, _ name: String) -> String? {
            let base =
                environment[variable].flatMap { $0.hasPrefix("/") ? $0 : nil }
                ?? environment["HOME"]?.nonEmpty.map { "\($0)/\(folder)" }
            return invocation.isDemo ? nil : base.map { "\($0)/newsbell/\(name)" }
        }
        let file = (invocation.configPath ?? path(in: "XDG_CONFIG_HOME", otherwise: ".config", "config")).map {
            SettingsFile(path: $0, isRequired: invocation.configPath != nil)
        }
        var settings = Settings()
        try file?.apply(to: &settings)
        try invocation.apply(to: &settings)
        settings.newsAPIKey =
            invocation.isDemo ? "demo" : environment["NEWSAPI_KEY"]?.trimmed.nonEmpty ?? settings.newsAPIKey

        (self.invocation, self.environment, self.settings) = (invocation, environment, settings)
        settingsFile = invocation.isDemo ? nil : file
        storePath = path(in: "XDG_DATA_HOME", otherwise: ".local/share", "newsbell.db")
        // Nobody sees what `status` says of a repair, since a status line runs it.
        store = SQLiteStore(path: storePath, repairs: invocation.command != .status)
        desktop = Desktop(environment: environment)
        services = ServiceDirectory(
            addresses: invocation.isDemo ? ServiceDirectory.Addresses() : try Self.addresses(in: environment),
            account: NewsAPIAccount(
                key: settings.newsAPIKey, requestsPerDay: settings.newsAPIBudget, tabs: settings.allTabs),
            transport: invocation.isDemo
                ? DemoTransport(clock: clock) : RedirectFollower(CurlTransport(environment: environment)),
            ledger: store,
            clock: clock)
    }

    var newsroomSettings: NewsroomSettings {
        var newsroom = NewsroomSettings(tabs: settings.allTabs, feed: settings.firstFeed)
        (newsroom.interval, newsroom.usesStream, newsroom.bell) = (
            settings.interval, settings.usesStream, settings.bell
        )
        (newsroom.alerts, newsroom.mutes, newsroom.preferences) = (
            settings.alerts, settings.mutes, settings.preferences
        )
        return newsroom
    }

    /// Foundation's time zone is silently GMT without the whole of Foundation, so the C library is asked.
    var moment: Moment {
        Moment(now: clock.now) { time in
            var (time, fields) = (time, tm())
            localtime_r(&time, &fields)
            return fields.tm_gmtoff
        }
    }

    private static func addresses(in environment: [String: String]) throws(UsageError) -> ServiceDirectory.Addresses {
        func address(_ variable: String, otherwise standard: String) throws(UsageError) -> String {
            guard let given = environment[variable]?.nonEmpty else { return standard }
            guard WebAddress(given) != nil else {
                throw UsageError("\(variable) must be an http(s) address, like \(standard)")
            }
            return given
        }
        var addresses = ServiceDirectory.Addresses()
        addresses.hackerNews = try address("NEWSBELL_HN_URL", otherwise: addresses.hackerNews)
        addresses.search = try address("NEWSBELL_SEARCH_URL", otherwise: addresses.search)
        addresses.newsAPI = try address("NEWSBELL_NEWSAPI_URL", otherwise: addresses.newsAPI)
        return addresses
    }
}
