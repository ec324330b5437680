// swift-tools-version: 6.0
import PackageDescription

/// They leave less to read at a start and to keep resident.
let releaseLinkerOptions: [String] = [
    // Packed relocations, and no duplicate or unused code.
    "-zpack-relative-relocs", "--icf=safe", "--no-export-dynamic",
    // The functions that a running reader uses go side by side. A name that is out of date does no harm.
    "--symbol-ordering-file=\(Context.packageDirectory)/Resources/link-order.txt", "--no-warn-symbol-ordering",
]

let package = Package(
    name: "newsbell",
    products: [
        .executable(name: "newsbell", targets: ["newsbell"]),
        .library(name: "HackerNews", targets: ["HackerNews"]),
    ],
    targets: [
        .systemLibrary(name: "CNcurses", path: "Sources/System/CNcurses", providers: [.apt(["libncursesw5-dev"])]),
        .systemLibrary(name: "CSQLite", path: "Sources/System/CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CLibc", path: "Sources/System/CLibc"),
        // These two take only the headers of libcurl, libxml2 and md4c, and load each library when it is needed.
        .target(name: "CCurl", path: "Sources/System/CCurl"),
        .target(
            name: "CParsers", path: "Sources/System/CParsers", cSettings: [.unsafeFlags(["-I/usr/include/libxml2"])]),

        .target(name: "SystemCalls", dependencies: ["CLibc"], path: "Sources/System/SystemCalls"),
        .target(name: "Scheduling", dependencies: ["SystemCalls"]),
        .target(name: "Text", dependencies: ["SystemCalls"]),
        .target(name: "NewsbellHTTP", dependencies: ["CCurl", "Scheduling", "SystemCalls", "Text"]),
        .target(name: "HackerNews", dependencies: ["NewsbellHTTP", "Text"]),
        .target(name: "NewsModel", dependencies: ["Scheduling", "Text"]),
        .target(name: "ServiceKit", dependencies: ["NewsModel", "NewsbellHTTP", "Scheduling", "SystemCalls", "Text"]),
        .target(name: "Parsing", dependencies: ["CParsers", "SystemCalls", "Text"]),
        .target(
            name: "Articles",
            dependencies: ["NewsModel", "NewsbellHTTP", "Parsing", "Scheduling", "ServiceKit", "SystemCalls", "Text"]),
        .target(name: "FeedEngine", dependencies: ["NewsModel", "Scheduling", "ServiceKit", "SystemCalls", "Text"]),
        .target(name: "Discussions", dependencies: ["NewsModel", "Scheduling", "ServiceKit", "SystemCalls"]),
        .target(
            name: "Store",
            dependencies: [
                "Articles", "CSQLite", "Discussions", "FeedEngine", "NewsModel", "Scheduling", "ServiceKit",
                "SystemCalls", "Text",
            ]),
        .target(
            name: "OfflineCopies",
            dependencies: ["Articles", "Discussions", "NewsModel", "Scheduling", "ServiceKit", "Store", "SystemCalls"]),
        .target(name: "TerminalUI", dependencies: ["Scheduling", "SystemCalls", "Text"]),
        .target(name: "Terminal", dependencies: ["CNcurses", "Scheduling", "SystemCalls", "TerminalUI", "Text"]),
        .target(name: "Desktop", dependencies: ["Scheduling", "SystemCalls", "Text"]),
        .target(
            name: "Settings",
            dependencies: ["NewsModel", "Scheduling", "ServiceKit", "SystemCalls", "TerminalUI", "Text"]),
        .target(
            name: "Screens",
            dependencies: [
                "Articles", "Discussions", "FeedEngine", "NewsModel", "Scheduling", "ServiceKit", "Settings",
                "SystemCalls", "TerminalUI", "Text",
            ]),

        .target(
            name: "HackerNewsFeeds",
            dependencies: ["HackerNews", "NewsModel", "NewsbellHTTP", "ServiceKit", "SystemCalls", "Text"],
            path: "Sources/Services/HackerNewsFeeds"),
        .target(
            name: "Algolia",
            dependencies: [
                "HackerNews", "HackerNewsFeeds", "NewsModel", "NewsbellHTTP", "Scheduling", "ServiceKit", "SystemCalls",
                "Text",
            ], path: "Sources/Services/Algolia"),
        .target(
            name: "NewsAPI",
            dependencies: ["NewsModel", "NewsbellHTTP", "Scheduling", "ServiceKit", "SystemCalls", "Text"],
            path: "Sources/Services/NewsAPI"),
        .target(
            name: "NewsAPIScreens",
            dependencies: ["NewsAPI", "NewsModel", "Screens", "ServiceKit", "Settings", "TerminalUI", "Text"],
            path: "Sources/Services/NewsAPIScreens"),
        .target(
            name: "WebFeeds",
            dependencies: ["NewsModel", "NewsbellHTTP", "Parsing", "Scheduling", "ServiceKit", "SystemCalls", "Text"],
            path: "Sources/Services/WebFeeds"),
        .target(
            name: "WebFeedScreens",
            dependencies: [
                "FeedEngine", "NewsModel", "Scheduling", "Screens", "ServiceKit", "Settings", "TerminalUI", "Text",
                "WebFeeds",
            ], path: "Sources/Services/WebFeedScreens"),
        .target(
            name: "People",
            dependencies: [
                "Algolia", "HackerNews", "HackerNewsFeeds", "NewsModel", "NewsbellHTTP", "Scheduling", "ServiceKit",
                "SystemCalls", "Text",
            ], path: "Sources/Services/People"),
        .target(
            name: "Memory", dependencies: ["NewsModel", "Scheduling", "ServiceKit", "Text"],
            path: "Sources/Services/Memory"),
        .target(
            name: "DemoService", dependencies: ["NewsAPI", "NewsbellHTTP", "Scheduling", "Text"],
            path: "Sources/Services/DemoService"),
        .target(
            name: "InstalledServices",
            dependencies: [
                "Algolia", "HackerNewsFeeds", "Memory", "NewsAPI", "NewsAPIScreens", "NewsModel", "People", "Screens",
                "ServiceKit", "Settings", "TerminalUI", "Text", "WebFeedScreens", "WebFeeds",
            ], path: "Sources/Services/InstalledServices"),

        .executableTarget(
            name: "newsbell",
            dependencies: [
                "Articles", "DemoService", "Desktop", "Discussions", "FeedEngine", "InstalledServices", "NewsAPI",
                "NewsModel", "NewsbellHTTP", "OfflineCopies", "Scheduling", "Screens", "ServiceKit", "Settings",
                "Store", "SystemCalls", "Terminal", "TerminalUI", "Text", "WebFeeds",
            ],
            linkerSettings: [
                .unsafeFlags(
                    ["-use-ld=lld"] + releaseLinkerOptions.flatMap { ["-Xlinker", $0] },
                    .when(configuration: .release))
            ]),

        .testTarget(
            name: "TestSupport",
            dependencies: [
                "Articles", "Discussions", "FeedEngine", "HackerNewsFeeds", "InstalledServices", "NewsAPI", "NewsModel",
                "NewsbellHTTP", "Scheduling", "Screens", "ServiceKit", "Settings", "Store", "SystemCalls", "TerminalUI",
                "Text",
            ]),
        .testTarget(
            name: "AlgoliaTests",
            dependencies: ["Algolia", "InstalledServices", "NewsModel", "Scheduling", "ServiceKit", "TestSupport"]),
        .testTarget(
            name: "ArticlesTests",
            dependencies: [
                "Articles", "NewsModel", "NewsbellHTTP", "ServiceKit", "Store", "SystemCalls", "TestSupport", "Text",
            ]),
        .testTarget(
            name: "DemoServiceTests",
            dependencies: [
                "DemoService", "InstalledServices", "NewsAPI", "NewsModel", "People", "ServiceKit", "Store",
                "TestSupport", "WebFeeds",
            ]),
        .testTarget(name: "DesktopTests", dependencies: ["Desktop", "SystemCalls", "TestSupport"]),
        .testTarget(
            name: "DiscussionsTests",
            dependencies: [
                "Discussions", "NewsModel", "Scheduling", "ServiceKit", "Store", "SystemCalls", "TestSupport",
            ]),
        .testTarget(name: "EndToEndTests", dependencies: ["TestSupport"]),
        .testTarget(
            name: "FeedEngineTests",
            dependencies: [
                "FeedEngine", "InstalledServices", "NewsModel", "NewsbellHTTP", "Scheduling", "Screens", "ServiceKit",
                "Settings", "SystemCalls", "TestSupport", "WebFeeds",
            ]),
        .testTarget(
            name: "HackerNewsFeedsTests", dependencies: ["NewsModel", "Scheduling", "ServiceKit", "TestSupport"]),
        .testTarget(
            name: "HackerNewsTests",
            dependencies: ["HackerNews", "NewsModel", "NewsbellHTTP", "Scheduling", "SystemCalls", "TestSupport"]),
        .testTarget(
            name: "ManualTests",
            dependencies: ["InstalledServices", "NewsbellHTTP", "Screens", "Settings", "TerminalUI", "TestSupport"]),
        .testTarget(
            name: "NewsAPIScreensTests",
            dependencies: ["NewsModel", "Screens", "Settings", "TerminalUI", "TestSupport"]),
        .testTarget(
            name: "NewsAPITests",
            dependencies: ["NewsAPI", "NewsModel", "NewsbellHTTP", "Scheduling", "ServiceKit", "Store", "TestSupport"]),
        .testTarget(name: "NewsModelTests", dependencies: ["NewsModel", "TestSupport"]),
        .testTarget(
            name: "NewsbellHTTPTests", dependencies: ["NewsbellHTTP", "Scheduling", "SystemCalls", "TestSupport"]),
        .testTarget(
            name: "OfflineCopiesTests",
            dependencies: ["Discussions", "NewsModel", "OfflineCopies", "Scheduling", "Store", "TestSupport"]),
        .testTarget(
            name: "PeopleTests", dependencies: ["NewsModel", "NewsbellHTTP", "People", "Settings", "TestSupport"]),
        .testTarget(name: "SchedulingTests", dependencies: ["Scheduling", "TestSupport"]),
        .testTarget(
            name: "ScreensTests",
            dependencies: [
                "Articles", "Discussions", "FeedEngine", "InstalledServices", "NewsModel", "Scheduling", "Screens",
                "Settings", "SystemCalls", "TerminalUI", "TestSupport", "Text",
            ], exclude: ["Snapshots"]),
        .testTarget(
            name: "ServiceKitTests",
            dependencies: [
                "FeedEngine", "InstalledServices", "NewsModel", "Scheduling", "ServiceKit", "Settings", "Store",
                "SystemCalls", "TerminalUI", "TestSupport",
            ]),
        .testTarget(
            name: "SettingsTests",
            dependencies: [
                "InstalledServices", "NewsAPI", "NewsModel", "Scheduling", "ServiceKit", "Settings", "TerminalUI",
                "TestSupport",
            ]),
        .testTarget(
            name: "StoreTests",
            dependencies: [
                "CSQLite", "Discussions", "FeedEngine", "NewsModel", "Scheduling", "ServiceKit", "Store", "SystemCalls",
                "TestSupport",
            ], exclude: ["Fixtures"]),
        .testTarget(name: "SystemCallsTests", dependencies: ["SystemCalls"]),
        .testTarget(name: "TerminalTests", dependencies: ["Terminal", "TerminalUI", "TestSupport"]),
        .testTarget(name: "TerminalUITests", dependencies: ["SystemCalls", "TerminalUI", "TestSupport", "Text"]),
        .testTarget(name: "TextTests", dependencies: ["TestSupport", "Text"]),
        .testTarget(
            name: "WebFeedsTests",
            dependencies: [
                "Articles", "NewsModel", "NewsbellHTTP", "ServiceKit", "Settings", "Store", "SystemCalls",
                "TestSupport", "Text", "WebFeeds",
            ]),
    ],
    swiftLanguageModes: [.v6]
)
