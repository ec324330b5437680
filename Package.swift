// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "newsbell",
    products: [
        .executable(name: "newsbell", targets: ["newsbell"]),
        .library(name: "HackerNews", targets: ["HackerNews"]),
    ],
    targets: [
        .systemLibrary(name: "CCurl", providers: [.apt(["libcurl4-openssl-dev"])]),
        .systemLibrary(name: "CNcurses", providers: [.apt(["libncursesw5-dev"])]),
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CLibc"),

        .target(name: "Threading"),
        .target(name: "Text", dependencies: ["CLibc"]),
        .target(name: "NewsbellHTTP", dependencies: ["CCurl", "Threading"]),
        .target(name: "HackerNews", dependencies: ["NewsbellHTTP"]),
        .target(name: "Feeds", dependencies: ["Text"]),
        .target(name: "Services", dependencies: ["Feeds", "HackerNews", "NewsbellHTTP", "Text"]),
        .target(name: "Store", dependencies: ["CSQLite", "Feeds", "Text", "Threading"]),
        .target(name: "Desktop", dependencies: ["CLibc", "Text", "Threading"]),
        .target(name: "Settings", dependencies: ["Feeds", "Text"]),
        .target(name: "Screens", dependencies: ["Feeds", "Text"]),
        .target(name: "Terminal", dependencies: ["CLibc", "CNcurses", "Screens"]),
        .executableTarget(
            name: "newsbell",
            dependencies: [
                "CLibc", "Desktop", "Feeds", "NewsbellHTTP", "Screens", "Services", "Settings", "Store", "Terminal",
                "Text", "Threading",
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
                "Terminal", "Text", "Threading",
            ], exclude: ["Fixtures", "Snapshots"]),
    ],
    swiftLanguageModes: [.v6]
)
