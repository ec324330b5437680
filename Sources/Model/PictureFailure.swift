package enum PictureFailure: String, Error, Sendable {
    case privateAddress = "it is at a private address"
    case refused = "its site refused it"
    case unreachable = "its site cannot be reached"
    case notAPicture = "what came is not a picture"
    case tooLarge = "it is over 8 MB"
    case tooSlow = "it took too long"
    case noColors = "colours are off in this terminal"
    case noDecoder = "install chafa to see pictures"
}
