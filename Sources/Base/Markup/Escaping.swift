import NewsbellText

extension String {
    /// Escaped for use as text or as an attribute's value in HTML or XML.
    package var escapingMarkup: String {
        var escaped: [UInt8] = []
        for byte in utf8 {
            switch byte {
            case UInt8(ascii: "&"): escaped += "&amp;".utf8
            case UInt8(ascii: "<"): escaped += "&lt;".utf8
            case UInt8(ascii: ">"): escaped += "&gt;".utf8
            case UInt8(ascii: "\""): escaped += "&quot;".utf8
            default: escaped.append(byte)
            }
        }
        return String(decoding: escaped, as: UTF8.self)
    }
}

extension Element {
    package var innerHTML: String {
        var html = ""
        appendContent(to: &html)
        return html
    }

    private func appendContent(to html: inout String) {
        for node in nodes {
            switch node {
            case .text(let text):
                html += text.escapingMarkup
            case .element(let child):
                html +=
                    "<" + child.name + child.attributes.map { " \($0.name)=\"\($0.value.escapingMarkup)\"" }.joined()
                    + ">"
                child.appendContent(to: &html)
                html += child.name == "br" ? "" : "</\(child.name)>"
            }
        }
    }
}
