/// The months in the common European languages, as feeds that are written in a local form name them.
enum MonthNames {
    /// For each month, how its names and their abbreviations start.
    private static let starts: [String] = [
        "jan jän ene gen ian sty led tammi oca янв січ ιαν",
        "feb fév fev lut úno helmi şub фев лют φεβ",
        "mar mär mrz maa mrt már bře мар бер μαρ μάρ",
        "apr avr abr ápr kwi dub huhti nis апр кві απρ",
        "may mai mag mei maj máj kvě touko мая май тра μαΐ μαϊ μάι",
        "jun juin giu jún iun cze čvn červen června kesä haz июн чер ιουν ιούν",
        "jul juil lug júl iul lip čvc červenec července heinä tem июл лип ιουλ ιούλ",
        "aug aoû aou ago sie srp elo ağu авг сер αυγ αύγ",
        "sep set sze wrz zář syys eyl сен вер σεπ",
        "oct okt ott out paź říj loka eki окт жов οκτ",
        "nov noi lis marras kas ноя лис νοε νοέ",
        "dec dez déc dic des gru pro joulu ara дек гру δεκ",
    ]
    private static let longestStart: Int = 8
    private static let monthsByStart: [Substring: Int] = Dictionary(
        uniqueKeysWithValues: zip(starts, 1...).flatMap { names, month in
            names.split(separator: " ").map { ($0, month) }
        })

    /// The word must be in lower case. The longest start wins, since `marras` is November and `mar` is March.
    static func month(named word: Substring) -> Int? {
        stride(from: min(word.count, longestStart), through: 3, by: -1).lazy.compactMap {
            monthsByStart[word.prefix($0)]
        }.first
    }
}
