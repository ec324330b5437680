import NewsbellPlatform
import NewsbellText

/// What a service says about one kind of its feeds. The engine and the screens go by this alone.
package final class FeedKind: Sendable {
    package enum Order: Sendable {
        /// Rows are numbered, and a story arrives when it first reaches the front page.
        case ranked
        /// Rows show their time of posting.
        case newestFirst
        /// Rows show their time of posting, under headings.
        case sections
        /// Rows show the best rank that they have reached.
        case reachedFrontPage
        /// An order that needs no label, such as relevance.
        case unlabelled
    }

    /// How the feed is kept fresh.
    package enum Pace: Equatable, Sendable {
        /// At the `interval` setting, and by its event stream.
        case live
        /// This often at the most.
        case fixed(Seconds)
        /// When its service says, since requests are scarce.
        case metered
        /// When its service says, since that knows when each of its sources is due.
        case ownSchedule
        /// Never: it is made from the user's marks.
        case local
    }

    package enum Trait: Sendable {
        /// Its rows have comments to read and follow.
        case hasDiscussions
        /// Its stories' points and counts change after they are listed.
        case hasChangingStories
        /// Its keys are numbers that grow with time, so the newer of two stories is known before either is fetched.
        case hasGrowingKeys
        /// Once it has had stories, an empty list means that the service is broken.
        case neverEmpties
        /// The recap gathers the stories that reach its front page.
        case isRecapSource
        /// Most stories show in it first, so its stream stays open in the background while there is an alert rule.
        case isFollowedForAlerts
        /// The status line counts its rows as results.
        case countsResults
        /// Mutes and removals do not hide its rows.
        case hidesNothing
        /// A story that is read has no row, whatever `hide-read` says.
        case hidesRead
        /// Its stories keep their rows when read, and nothing arrives in it.
        case listsWhatWasRead
        /// Its rows answer the user, so each arrival is an alert.
        case listsReplies
    }

    /// What may follow a colon in the feed's name.
    package struct Argument: Sendable {
        package let placeholder: String
        package var isOptional: Bool = false
        /// If there are any, nothing else is accepted.
        package var choices: [String] = []
        package var ignoresCase: Bool = false

        package init(_ placeholder: String, isOptional: Bool = false, choices: [String] = [], ignoresCase: Bool = false)
        {
            self.placeholder = placeholder
            self.isOptional = isOptional
            self.choices = choices
            self.ignoresCase = ignoresCase
        }
    }

    /// What stands in place of rows.
    package struct Wording: Sendable {
        package var loading: String = "Loading…"
        /// Paragraphs, given the feed's argument.
        package var empty: @Sendable (_ argument: String) -> [Message] = { _ in
            ["The service lists nothing here at the moment."]
        }
        /// The cause follows it.
        package var outage: String
        /// It follows "Check the network;".
        package var outageAdvice: Message

        package init(outage: String, outageAdvice: Message = "newsbell keeps trying.") {
            self.outage = outage
            self.outageAdvice = outageAdvice
        }
    }

    package let service: ServiceID
    package let name: String
    package let aliases: [String]
    package let argument: Argument?
    /// For `--help` and the manual. Neighbours with the same summary share a row there.
    package let summary: String
    package let order: Order
    package let pace: Pace
    package let traits: Set<Trait>
    package let wording: Wording

    package init(
        service: ServiceID, name: String, aliases: [String] = [], argument: Argument? = nil, summary: String,
        order: Order, pace: Pace, traits: Set<Trait> = [], wording: Wording
    ) {
        self.service = service
        self.name = name
        self.aliases = aliases
        self.argument = argument
        self.summary = summary
        self.order = order
        self.pace = pace
        self.traits = traits
        self.wording = wording
    }

    package var needsArgument: Bool { argument?.isOptional == false }

    package func isCalled(_ word: String) -> Bool {
        name == word || aliases.contains(word)
    }

    /// The feed of this kind with that argument, or nil if the kind takes no such argument.
    package func feed(withArgument given: String?) -> Feed? {
        guard let given else { return needsArgument ? nil : Feed(self) }
        guard let argument else { return nil }
        let value = argument.ignoresCase ? given.lowercased() : given
        guard argument.choices.isEmpty || argument.choices.contains(value) else { return nil }
        return Feed(self, argument: value)
    }
}
