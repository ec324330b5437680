import Feeds
import Text

/// A shell that newsbell has a completion script for.
package enum Shell: String, CaseIterable, Sendable {
    case bash, zsh, fish

    package var completions: String {
        switch self {
        case .bash: Self.bashScript
        case .zsh: Self.zshScript
        case .fish: Self.fishScript
        }
    }

    private static let commands: String = Command.named.map(\.rawValue).joined(separator: " ")
    private static let feeds: String = Feed.plainFeeds.map(\.name).joined(separator: " ")
    private static let shells: String = allCases.map(\.rawValue).joined(separator: " ")

    private static func choices(of flag: Option) -> String {
        Setting.named(flag.name)?.choices.joined(separator: " ") ?? ""
    }

    /// The summary's first clause, without the characters that shells would want quoted.
    private static func hint(for summary: String) -> String {
        String(summary.prefix { $0 != ";" && $0 != "(" }.filter { !"'$[]:".contains($0) }).trimmed
    }

    private static var bashScript: String {
        let values = Usage.flags.filter { $0.placeholder != nil && $0.name != "config" }.map {
            "        --\($0.name)) words='\(choices(of: $0))' ;;"
        }
        return """
            _newsbell() {
                local word=${COMP_WORDS[COMP_CWORD]} words='\(commands)'
                [[ $word == -* ]] && words='\(Usage.flags.map { "--" + $0.name }.joined(separator: " "))'
                case ${COMP_WORDS[COMP_CWORD - 1]} in
                    --config) mapfile -t COMPREPLY < <(compgen -f -- "$word"); return ;;
            \(values.joined(separator: "\n"))
                    list | watch) [[ $word == -* ]] || words='\(feeds)' ;;
                    completions) words='\(shells)' ;;
                esac
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
            }
            complete -F _newsbell newsbell
            """
    }

    private static var zshScript: String {
        let flags = Usage.flags.map { flag in
            let action = flag.name == "config" ? "_files" : "(\(choices(of: flag)))"
            let value = flag.placeholder == nil ? "" : ":value:\(action)"
            return "    '*--\(flag.name)\(value.isEmpty ? "" : "=")[\(hint(for: flag.summary))]\(value)' \\"
        }
        return """
            #compdef newsbell
            local context state state_descr line
            local -A opt_args
            _arguments \\
            \(flags.joined(separator: "\n"))
                '1:command:(\(commands))' \\
                '2:argument:->argument' && return
            case $state:$line[1] in
                argument:list | argument:watch) compadd \(feeds) ;;
                argument:completions) compadd \(shells) ;;
            esac
            """
    }

    private static var fishScript: String {
        let commands = Command.named.map { "-n __fish_use_subcommand -a \($0.rawValue) -d '\(hint(for: $0.summary))'" }
        let operands = [("list watch", feeds), ("completions", shells)].map {
            "-n '__fish_seen_subcommand_from \($0)' -a '\($1)'"
        }
        let flags = Usage.flags.map { flag in
            let value =
                flag.name == "config" ? " -r -F" : flag.placeholder == nil ? "" : " -x -a '\(choices(of: flag))'"
            return "-l \(flag.name)\(value) -d '\(hint(for: flag.summary))'"
        }
        return (["-f"] + commands + operands + flags).map { "complete -c newsbell " + $0 }.joined(separator: "\n")
    }
}
