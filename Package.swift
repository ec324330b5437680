// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "newsbell",
    products: [
        .executable(name: "newsbell", targets: ["newsbell"]),
        .library(name: "HackerNews", targets: ["HackerNews"]),
    ],
    targets: [
        .systemLibrary(name: "CCurl", path: "Sources/System/CCurl", providers: [.apt(["libcurl4-openssl-dev"])]),
        .systemLibrary(name: "CNcurses", path: "Sources/System/CNcurses", providers: [.apt(["libncursesw5-dev"])]),
        .systemLibrary(name: "CSQLite", path: "Sources/System/CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CLibc", path: "Sources/System/CLibc"),

        .target(name: "SystemCalls", dependencies: ["CLibc"], path: "Sources/System/SystemCalls"),
        .target(name: "Scheduling", dependencies: ["SystemCalls"]),
        .target(name: "Text", dependencies: ["SystemCalls"]),
        .target(name: "NewsbellHTTP", dependencies: ["CCurl", "Scheduling", "SystemCalls"]),
        .target(name: "HackerNews", dependencies: ["NewsbellHTTP"]),
        .target(name: "NewsModel", dependencies: ["Scheduling", "Text"]),
        .target(name: "ServiceKit", dependencies: ["NewsModel", "NewsbellHTTP", "Scheduling", "Text"]),
        .target(name: "FeedEngine", dependencies: ["NewsModel", "Scheduling", "ServiceKit", "Text"]),
        .target(name: "Discussions", dependencies: ["NewsModel", "Scheduling", "ServiceKit"]),
        .target(name: "Feeds", dependencies: ["SystemCalls", "Text"]),
        .target(
            name: "Services", dependencies: ["Feeds", "HackerNews", "NewsbellHTTP", "SystemCalls", "Text"],
            path: "Sources/Services/Services"),
        .target(name: "Store", dependencies: ["CSQLite", "Feeds", "SystemCalls", "Text"]),
        .target(name: "TerminalUI", dependencies: ["Scheduling", "SystemCalls", "Text"]),
        .target(name: "Terminal", dependencies: ["CNcurses", "Screens", "SystemCalls"]),
        .target(name: "Desktop", dependencies: ["SystemCalls", "Text"]),
        .target(name: "Settings", dependencies: ["Feeds", "SystemCalls", "Text"]),
        .target(name: "Screens", dependencies: ["Feeds", "SystemCalls", "Text"]),

        .target(
            name: "HackerNewsFeeds", dependencies: ["HackerNews", "NewsModel", "NewsbellHTTP", "ServiceKit", "Text"],
            path: "Sources/Services/HackerNewsFeeds"),
        .target(
            name: "Algolia",
            dependencies: ["HackerNewsFeeds", "NewsModel", "NewsbellHTTP", "Scheduling", "ServiceKit", "Text"],
            path: "Sources/Services/Algolia"),
        .target(
            name: "NewsAPI",
            dependencies: ["NewsModel", "NewsbellHTTP", "Scheduling", "ServiceKit", "SystemCalls", "Text"],
            path: "Sources/Services/NewsAPI"),
        .target(
            name: "DemoService", dependencies: ["NewsAPI", "NewsbellHTTP", "Scheduling", "Text"],
            path: "Sources/Services/DemoService"),

        .executableTarget(
            name: "newsbell",
            dependencies: [
                "Desktop", "Feeds", "NewsbellHTTP", "Screens", "Services", "Settings", "Store", "SystemCalls",
                "Terminal", "Text",
            ],
            // Packed relocations and folded duplicates: less to read at every start, and less to keep resident.
            linkerSettings: [
                .unsafeFlags(
                    ["-use-ld=lld", "-Xlinker", "-zpack-relative-relocs", "-Xlinker", "--icf=safe"],
                    .when(configuration: .release))
            ]),

        .testTarget(
            name: "NewsbellTests",
            dependencies: [
                "Desktop", "Feeds", "HackerNews", "NewsbellHTTP", "Screens", "Services", "Settings", "Store",
                "SystemCalls", "Terminal", "Text",
            ], exclude: ["Fixtures", "Snapshots"]),
    ],
    swiftLanguageModes: [.v6]
)
