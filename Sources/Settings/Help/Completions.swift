import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// A shell that newsbell has a completion script for.
package enum Shell: String, CaseIterable, Sendable {
    case bash, zsh, fish
}

/// The completion scripts, made from the tables of commands, feeds and settings.
package struct Completions {
    private let flags: [Flag]
    private let feeds: String
    private let commands: String = Command.named.map(\.rawValue).joined(separator: " ")
    private let shells: String = Shell.allCases.map(\.rawValue).joined(separator: " ")

    package init(table: SettingsTable) {
        flags = Usage(table: table).flags
        feeds = table.catalog.plainFeeds.map(\.name).joined(separator: " ")
    }

    package func script(for shell: Shell) -> String {
        switch shell {
        case .bash: bashScript
        case .zsh: zshScript
        case .fish: fishScript
        }
    }

    private var bashScript: String {
        let flagsWithValues = flags.filter { $0.placeholder != nil && $0 != .config }
        let valueCases = flagsWithValues.map { "        --\($0.name)) words='\($0.choiceWords)' ;;" }
        return """
            _newsbell() {
                local word=${COMP_WORDS[COMP_CWORD]} words='\(commands)'
                [[ $word == -* ]] && words='\(flags.map { "--" + $0.name }.joined(separator: " "))'
                case ${COMP_WORDS[COMP_CWORD - 1]} in
                    --config) mapfile -t COMPREPLY < <(compgen -f -- "$word"); return ;;
            \(valueCases.joined(separator: "\n"))
                    list | watch) [[ $word == -* ]] || words='\(feeds)' ;;
                    completions) words='\(shells)' ;;
                esac
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
            }
            complete -F _newsbell newsbell
            """
    }

    private var zshScript: String {
        """
        #compdef newsbell
        local context state state_descr line
        local -A opt_args
        _arguments \\
        \(flags.map { "    '\(Self.zshSpecification(of: $0))' \\" }.joined(separator: "\n"))
            '1:command:(\(commands))' \\
            '2:argument:->argument' && return
        case $state:$line[1] in
            argument:list | argument:watch) compadd \(feeds) ;;
            argument:completions) compadd \(shells) ;;
        esac
        """
    }

    private static func zshSpecification(of flag: Flag) -> String {
        let description = "[\(hint(for: flag.summary))]"
        guard flag.placeholder != nil else { return "*--\(flag.name)\(description)" }
        let values = flag == .config ? "_files" : "(\(flag.choiceWords))"
        return "*--\(flag.name)=\(description):value:\(values)"
    }

    private var fishScript: String {
        var lines = ["-f"]
        lines += Command.named.map { "-n __fish_use_subcommand -a \($0.rawValue) -d '\(Self.hint(for: $0.summary))'" }
        lines.append("-n '__fish_seen_subcommand_from list watch' -a '\(feeds)'")
        lines.append("-n '__fish_seen_subcommand_from completions' -a '\(shells)'")
        lines += flags.map { "-l \($0.name)\(Self.fishValues(of: $0)) -d '\(Self.hint(for: $0.summary))'" }
        return lines.map { "complete -c newsbell " + $0 }.joined(separator: "\n")
    }

    private static func fishValues(of flag: Flag) -> String {
        if flag == .config { return " -r -F" }
        return flag.placeholder == nil ? "" : " -x -a '\(flag.choiceWords)'"
    }

    /// The summary's first clause, without the characters that shells would want quoted.
    private static func hint(for summary: String) -> String {
        let firstClause = summary.prefix { $0 != ";" && $0 != "(" }
        return String(firstClause.filter { !"'$[]:".contains($0) }).trimmed
    }
}

extension Flag {
    fileprivate var choiceWords: String { choices.joined(separator: " ") }
}
