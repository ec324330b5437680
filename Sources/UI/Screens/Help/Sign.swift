import NewsbellWidgets

/// A symbol that a screen draws, and its explanation in the help.
struct Sign {
    static let inList: [Sign] = [
        Sign(look: Line("●", .fresh), meaning: "Arrived, and not seen yet"),
        Sign(look: Line("!", .alert), meaning: "An alert is waiting"),
        Sign(look: Line("▲3", .fresh) + Line(" ▼1", .detail), meaning: "Places gained or lost lately"),
        Sign(look: Line("(+5)", .fresh), meaning: "Comments since you read it"),
        Sign(look: Line("#7", .detail), meaning: "Its best rank, in the recap"),
        Sign(look: Line("…", .detail), meaning: "Not loaded yet"),
    ]
    static let inDiscussion: [Sign] = [
        Sign(look: Line("● new", .badge), meaning: "Came after your first visit"),
        Sign(look: Line("[OP]", .accent), meaning: "By the story's submitter"),
        Sign(look: Line("↳ lin", .detail), meaning: "Answers lin, who is off screen"),
        Sign(look: Line("▐", .frame), meaning: "Where you are"),
    ]
    static let inArticle: [Sign] = [
        Sign(look: Line("[3]", .detail), meaning: "A link's number, to type when picking"),
        Sign(look: Line("⁽¹⁾", .footnote), meaning: "A footnote, to pick like a link"),
        Sign(look: Line("▣", .detail), meaning: "A picture"),
        Sign(look: Line("↪", .frame), meaning: "A long line of code goes on"),
        Sign(look: Line("▐", .frame), meaning: "Where you are"),
    ]

    let look: Line
    let meaning: String
}
