/// Why a document could not be parsed.
package enum ParseFailure: Error, Equatable, Sendable {
    case outOfMemory
    case unknownCharset(String)
    case tooDeep
    case tooManyElements
    case tooManyAttributes

    package var reason: String {
        switch self {
        case .outOfMemory: "there is not enough memory"
        case .unknownCharset(let name): "its character set, \(name), is not known"
        case .tooDeep: "it is nested more than \(TreeBuilder.depthLimit) levels deep"
        case .tooManyAttributes: "it has too many attributes"
        case .tooManyElements: "it has more than \(TreeBuilder.elementLimit) elements"
        }
    }
}
