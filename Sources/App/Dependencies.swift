import NewsbellArticles
import NewsbellDemo
import NewsbellEngine
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellSync
import NewsbellText
import NewsbellWidgets

/// The program's parts, put together from the arguments, the settings file and the environment.
struct Dependencies: Sendable {
    let invocation: Invocation
    let environment: [String: String]
    /// The settings at startup. Like `configuration`, this value does not follow the file.
    private(set) var settings: LiveSettings
    private(set) var configuration: Configuration
    /// Whether the user has set `tabs`.
    let hasChosenTabs: Bool
    /// Nil in the demo, and if there is no home directory.
    let settingsFile: SettingsFile?
    let library: Library
    let services: ServiceDirectory
    let articleFetcher: ArticleFetcher
    let userAgent: UserAgent
    let desktop: Desktop
    let passwords: PasswordCommand
    let clock: SystemClock = SystemClock()

    init(invocation: Invocation, table: SettingsTable, environment: [String: String]) throws(UsageError) {
        self.invocation = invocation
        self.environment = environment
        var invocation = invocation
        if invocation.isDemo {
            invocation.addDemoValues()
        }
        let isDemo = invocation.isDemo
        let paths = UserPaths(environment: environment, invocation: invocation)
        let catalog = table.catalog

        settings = try LiveSettings(
            table: table, text: paths.settingsFile?.read() ?? SettingsText(""), path: paths.settingsFile?.path ?? "",
            invocation: invocation
        ) { Self.addSecrets(to: &$0.feeds.options, of: catalog, environment: environment, isDemo: isDemo) }
        let draft = settings.draft
        var configuration = draft.configuration
        configuration.feeds = catalog.resolvingRules(in: configuration.feeds)
        self.configuration = configuration
        hasChosenTabs = draft.chosenTabs != nil
        // The demo reads a settings file given on the command line, but never writes it.
        settingsFile = invocation.isDemo ? nil : paths.settingsFile

        // `status` does no repairs, because it runs in a status line, where nobody would see the report.
        library = Library(paths.library, repairs: invocation.command != .status, clock: clock) {
            $0.fullDocument.plainText
        }
        desktop = Desktop(environment: environment, secretVariables: catalog.options.compactMap(\.secret?.variable))

        passwords = PasswordCommand(desktop: desktop)

        let network: any HTTPTransport =
            invocation.isDemo ? DemoTransport(clock: clock) : CurlTransport(environment: environment)
        userAgent = UserAgent(network, name: configuration.userAgent)
        let transport = RedirectFollower(GatedTransport(userAgent, clock: clock))
        let context = ServiceContext(transport: transport, library: library, clock: clock)
        services = ServiceDirectory(
            catalog: catalog, context: context,
            otherAddresses: invocation.isDemo ? [:] : try Self.addresses(of: catalog, in: environment))
        articleFetcher = ArticleFetcher(services: services, readPDF: PDFToText(desktop: desktop).articleText)
        reloadServerFeeds()
    }

    /// Takes the server's subscriptions as the library has them now.
    mutating func reloadServerFeeds() {
        guard let feeds = serverSync?.store.feeds else { return }
        settings.take(serverFeeds: feeds)
        configuration = settings.draft.configuration
        configuration.feeds = services.catalog.resolvingRules(in: configuration.feeds)
    }

    var settingsWarnings: [String] { settings.draft.warnings }

    var time: TimeFormatter { TimeFormatter(now: clock.now) }

    var articles: ArticleLoader { ArticleLoader(fetcher: articleFetcher, library: library, clock: clock) }

    var copier: StoryCopier { StoryCopier(services: services, fetcher: articleFetcher) }

    /// Does not create the library, since a read-only command should leave no files behind.
    func marks(of stories: [Story]) async -> Marks {
        library.exists ? await library.marks(of: stories) : Marks()
    }

    /// A secret in the environment overrides the settings file.
    private static func addSecrets(
        to options: inout ServiceOptions, of catalog: FeedCatalog, environment: [String: String], isDemo: Bool
    ) {
        for option in catalog.options {
            guard let variable = option.secret?.variable else { continue }
            // The demo has a key for every service, so that it shows all their tabs.
            if let secret = isDemo ? "demo" : environment[variable]?.trimmed.nonEmpty {
                options[option] = secret
            }
        }
    }

    private static func addresses(
        of catalog: FeedCatalog, in environment: [String: String]
    ) throws(UsageError) -> [ServiceID: String] {
        var addresses: [ServiceID: String] = [:]
        for service in catalog.services {
            guard let address = service.address, let given = environment[address.variable]?.nonEmpty else { continue }
            guard WebAddress(given) != nil else {
                throw UsageError("\(address.variable) must be an http(s) address, like \(address.standard)")
            }
            addresses[service.id] = given
        }
        return addresses
    }
}

extension PDFToText {
    fileprivate func articleText(of pdf: [UInt8]) async -> Result<String, ArticleFailure> {
        do {
            return .success(try await text(of: pdf))
        } catch {
            return switch error {
            case .notInstalled: .failure(.needsPDFReader)
            case .unreadable: .failure(.unreadable("it is a damaged or locked PDF"))
            case .tooLong: .failure(.unreadable("it is too long a PDF"))
            }
        }
    }
}
