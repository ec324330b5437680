import NewsbellNewsAPI

/// The demo's text, all of it invented.
enum DemoWords {
    static let users: [String] = [
        "quillfox", "tinbadger", "mossgrid", "oxbow", "lanternfish", "byteheron", "fernwire", "slowloris", "driftnet",
        "paperwasp", "cobaltcrow", "nullmoth", "saltmarsh",
    ]

    static let sites: [String] = [
        "fieldnotes", "workbench", "longread", "tides", "kernelpanic", "smallweb", "archive", "labbook", "typefoundry",
    ]

    static let titles: [String] = [
        "A linker in four hundred lines", "The lighthouse that kept its own time zone",
        "Ask HN: Which tool have you used the longest?", "Reading a floppy disk with a flatbed scanner",
        "Show HN: A spreadsheet that runs backwards", "Why bridges hum in November",
        "Swift actors, explained with a bakery queue", "We deleted our cache and got faster",
        "The forgotten grammar of railway signals", "Kelpworks is hiring engineers to map the sea floor",
        "A field guide to clock drift", "Show HN: I turned a receipt printer into a calendar",
        "How moss finds north (it doesn't)", "SQLite as a message queue, five years on",
        "Ask HN: How do you keep notes you actually reread?", "Typesetting a dictionary on a 1983 laptop",
        "The maths of a fair cake, for eleven people", "Every bug I found by reading the manual",
        "An oral history of the progress bar", "Show HN: Terminal weather from a barometer on my desk",
        "What a beehive knows about load balancing", "Rust, Swift and Zig parse the same bad file",
        "The town that measures snow with a piano", "Undo is a data structure", "Notes on building a very slow radio",
        "Ask HN: What did you learn from a project that failed?", "A map projection for people who walk",
        "Compressing a year of logs into a postcard", "The last factory that makes slide rules",
        "Show HN: A font whose letters age", "Latency numbers every gardener should know",
    ]

    static let about: String =
        "I mend clocks, and write small programs about them.<p>This profile is invented, like all in the demo."

    static let question: String =
        "I have been wondering about this for a while.<p>Short answers are welcome, and <i>long</i> ones even more so."

    static let comments: [String] = [
        "I tried this last winter. The hard part was not the idea but the <i>second</i> week, when the easy cases ran out.",
        "&gt; when the easy cases ran out<p>That is where it gets interesting, though. What did you do next?",
        "Wrote down every case that failed, and sorted them:<p><pre><code>  sort failures.txt | uniq -c | sort -rn\n</code></pre>"
            + "Three causes covered nearly all of them.",
        "The same happened to us, except that it took a year to notice.",
        "There is a good write-up of the background at <a href=\"https://archive.example/background\">https://archive.example/back...</a>",
        "Thanks, the diagrams in the second half are what I was missing.",
        "I would like to see the numbers for a larger input before drawing conclusions. Small cases flatter every method.",
    ]

    static func headlines(in category: NewsCategory) -> [String] {
        switch category {
        case .business: ["Rope maker posts its best quarter since sail", "Night market moves to a four-day week"]
        case .entertainment: ["Silent film festival adds a noisy matinee", "Orchestra tours by canal boat"]
        case .general:
            [
                "River ferry returns after forty years", "Library lends its millionth ladder",
                "City renames its shortest street",
            ]
        case .health: ["Walking meetings found to end sooner", "Clinic prescribes allotments"]
        case .science: ["Comet's tail measured with a school telescope", "Deep-sea snail builds its shell from rust"]
        case .sports: ["Curling final decided by a dropped glove", "Marathon route drawn by its slowest runner"]
        case .technology:
            ["Phone box network reborn as weather stations", "A battery that likes the cold goes on sale"]
        }
    }
}
