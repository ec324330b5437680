import NewsbellLibrary
import NewsbellSettings
import NewsbellText

/// Where the user's settings and library are. The demo has neither, unless it is given a file.
struct UserPaths {
    let environment: [String: String]
    let invocation: Invocation

    var settingsFile: SettingsFile? {
        if let given = invocation.configPath {
            // A shell does not expand the `~` in `--config=~/file`.
            return SettingsFile(path: ShellWords.expandingHome(in: given, environment: environment), isRequired: true)
        }
        return folder(named: "XDG_CONFIG_HOME", otherwise: ".config").map {
            SettingsFile(path: $0 + "/config", isRequired: false)
        }
    }

    var library: Library.Location {
        if invocation.isDemo { return .memory }
        return folder(named: "XDG_DATA_HOME", otherwise: ".local/share").map { .folder($0) } ?? .nowhere
    }

    /// The XDG folders for another program's settings and data.
    func folders(ofProgram program: String) -> [String] {
        [
            folder(of: program, named: "XDG_CONFIG_HOME", otherwise: ".config"),
            folder(of: program, named: "XDG_DATA_HOME", otherwise: ".local/share"),
        ].compactMap { $0 }
    }

    private func folder(of program: String = "newsbell", named variable: String, otherwise pathInHome: String)
        -> String?
    {
        guard !invocation.isDemo else { return nil }
        if let base = environment[variable], base.hasPrefix("/") {
            return "\(base)/\(program)"
        }
        return environment["HOME"]?.nonEmpty.map { "\($0)/\(pathInHome)/\(program)" }
    }
}
