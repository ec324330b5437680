import FoundationEssentials
import NewsbellText

extension WebAddress {
    /// Nil unless the reference leads to an http(s) address.
    package init?(_ reference: String, relativeTo base: String) {
        if let absolute = WebAddress(reference) {
            self = absolute
            return
        }
        guard let resolved = URL(string: reference, relativeTo: URL(string: base)) else { return nil }
        self.init(resolved.absoluteString)
    }
}
