// swift-tools-version: 6.0
import PackageDescription

/// A target is named `Newsbell` and its folder, so that it cannot clash with a target of a package that uses this one.
func module(_ path: String, imports: [String] = [], also others: [Target.Dependency] = []) -> Target {
    let folder = path.split(separator: "/").last ?? ""
    let dependencies = imports.map { Target.Dependency.target(name: "Newsbell" + $0) }
    return .target(name: "Newsbell" + folder, dependencies: dependencies + others, path: "Sources/" + path)
}

func cLibrary(_ name: String, pkgConfig: String? = nil, debian packages: [String]) -> Target {
    .systemLibrary(name: name, path: "Sources/Base/C/" + name, pkgConfig: pkgConfig, providers: [.apt(packages)])
}

func tests(_ name: String, excluding data: [String] = []) -> Target {
    .testTarget(name: name, dependencies: ["TestSupport"], exclude: data)
}

/// What nearly every target above the model imports.
let basics: [String] = ["Platform", "Text", "Model"]

let package = Package(
    name: "newsbell",
    products: [
        .executable(name: "newsbell", targets: ["newsbell"]),
        .library(name: "HackerNews", targets: ["HackerNews"]),
    ],
    targets: [
        cLibrary("CLibc", debian: ["libc6-dev"]),
        cLibrary("CNcurses", debian: ["libncurses-dev"]),
        cLibrary("CSQLite", debian: ["libsqlite3-dev"]),
        cLibrary("CCurl", pkgConfig: "libcurl", debian: ["libcurl4-openssl-dev"]),
        cLibrary("CLibXML2", pkgConfig: "libxml-2.0", debian: ["libxml2-dev"]),
        cLibrary("CMD4C", debian: ["libmd4c-dev", "libmd4c-html0-dev"]),

        module("Base/Platform", also: ["CLibc"]),
        module("Base/Text", imports: ["Platform"], also: ["CCurl"]),
        module("Base/HTTP", imports: ["Platform", "Text"], also: ["CCurl"]),
        module("Base/Markup", imports: ["Platform", "Text"], also: ["CLibXML2", "CMD4C"]),

        module("Model", imports: ["Platform", "Text", "Markup"]),
        module("Articles", imports: basics + ["HTTP", "Library", "Markup", "ProviderKit"]),
        module("Library", imports: basics, also: ["CSQLite"]),

        .target(
            name: "HackerNews", dependencies: ["NewsbellHTTP", "NewsbellText"], path: "Sources/Providers/HackerNews"),
        module("Providers/ProviderKit", imports: basics + ["HTTP", "Library"]),
        module("Providers/HackerNewsFeeds", imports: basics + ["HTTP", "ProviderKit"], also: ["HackerNews"]),
        module("Providers/Lobsters", imports: basics + ["HTTP", "Library", "ProviderKit"]),
        module("Providers/NewsAPI", imports: basics + ["HTTP", "Library", "ProviderKit"]),
        module("Providers/WebFeeds", imports: basics + ["HTTP", "Library", "Markup", "ProviderKit"]),
        module("Providers/Sync", imports: basics + ["HTTP", "Library", "ProviderKit", "WebFeeds"]),
        module("Providers/Demo", imports: ["Platform", "Text", "HTTP", "NewsAPI"]),

        module("Engine", imports: basics + ["Articles", "Library", "ProviderKit"]),
        module("Settings", imports: basics + ["ProviderKit", "Widgets"]),

        module("UI/Widgets", imports: ["Platform", "Text"]),
        module("UI/Terminal", imports: ["Platform", "Text", "Widgets"], also: ["CNcurses"]),
        module(
            "UI/Screens", imports: basics + ["Articles", "Engine", "Library", "ProviderKit", "Settings", "Widgets"]),

        module(
            "App",
            imports: basics + [
                "Articles", "Demo", "Engine", "HTTP", "HackerNewsFeeds", "Library", "Lobsters", "NewsAPI",
                "ProviderKit", "Screens",
                "Settings", "Sync", "Terminal", "WebFeeds", "Widgets",
            ]),
        .executableTarget(name: "newsbell", dependencies: ["NewsbellApp"]),

        .testTarget(name: "TestSupport", dependencies: ["NewsbellApp"]),
        tests("AppTests"),
        tests("ArticlesTests", excluding: ["Pages"]),
        tests("BaseTests"),
        tests("EndToEndTests", excluding: ["Fixtures"]),
        tests("EngineTests"),
        tests("LibraryTests", excluding: ["Fixtures"]),
        tests("ManualTests"),
        tests("ModelTests"),
        tests("ProviderTests"),
        tests("SettingsTests"),
        tests("SyncTests"),
        tests("UITests", excluding: ["Snapshots"]),
        tests("WebFeedsTests"),
    ],
    swiftLanguageModes: [.v6]
)
