/// Why some text could not be made into elements.
package enum ParseFailure: Error, Equatable, Sendable {
    case libraryMissing(package: String)
    case unknownCharset(String)
    case tooDeep
    case tooManyElements
    case tooManyAttributes

    package var reason: String {
        switch self {
        case .libraryMissing(let package): "\(package) is not installed"
        case .unknownCharset(let name): "its character set, \(name), is not known"
        case .tooDeep: "it is nested more than \(TreeBuilder.deepestNesting) levels deep"
        case .tooManyAttributes: "it has too many attributes"
        case .tooManyElements: "it has more than \(TreeBuilder.mostElements) elements"
        }
    }
}
