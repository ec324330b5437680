import NewsbellText

extension WebAddress {
    /// Where the same text is in a form that reads better. Nil for all but a few kinds of address.
    var readableForm: String? {
        let scheme = isSecure ? "https" : "http"
        switch site {
        case "arxiv.org", "export.arxiv.org":
            return path.wholeMatch(of: /\/(?:abs|pdf)\/(.+?)(?:\.pdf)?\/?/).map { "\(scheme)://arxiv.org/html/\($0.1)" }
        case "github.com":
            return path.wholeMatch(of: /\/([^\/]+\/[^\/]+)\/blob\/(.+)/).map {
                "\(scheme)://raw.githubusercontent.com/\($0.1)/\($0.2)"
            }
        default:
            return nil
        }
    }
}
