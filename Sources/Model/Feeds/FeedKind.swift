import NewsbellPlatform
import NewsbellText

/// Describes one kind of feed. The engine and the screens know nothing else about a service's feeds.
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
        /// Polled at the `interval` setting, and updated by its event stream.
        case live
        /// Polled at most once in this period.
        case fixed(Seconds)
        /// Polled when the service's request budget allows.
        case metered
        /// Polled at the time that the last poll named, since each web feed has its own schedule.
        case ownSchedule
        /// Never polled: the feed comes from the library alone.
        case local
    }

    package enum Trait: Sendable {
        /// Rows have comments to read and follow.
        case hasDiscussions
        /// Points and comment counts change after a story is listed.
        case hasChangingStories
        /// Keys are numbers that grow with time, so the newer of two stories is known before either is fetched.
        case hasGrowingKeys
        /// Once the feed has had stories, an empty list means that the service is broken.
        case neverEmpties
        /// The recap gathers the stories that reach this feed's front page.
        case isRecapSource
        /// Most stories appear here first, so the stream stays open in the background while there is an alert rule.
        case isFollowedForAlerts
        /// The status line counts the rows as results.
        case countsResults
        /// Mutes and removals do not hide rows.
        case hidesNothing
        /// A story that is read has no row, whatever `hide-read` says.
        case hidesRead
        /// Read stories keep their rows, whatever `hide-read` says.
        case listsWhatWasRead
        /// Rows are replies to the user, so each arrival is an alert.
        case listsReplies
        /// Rows are the entries of web feeds, and the unread ones are counted.
        case listsEntries
    }

    /// The text that may follow a colon in the feed's name.
    package struct Argument: Sendable {
        package let placeholder: String
        package var isOptional: Bool = false
        /// If not empty, the only accepted values.
        package var choices: [String] = []
        package var ignoresCase: Bool = false
        /// Set if the argument decides the order of the rows.
        package var order: (@Sendable (String) -> Order)?
        /// Describes the feed with this argument, or without one.
        package var summary: (@Sendable (String?) -> String)?

        package init(_ placeholder: String, isOptional: Bool = false, choices: [String] = [], ignoresCase: Bool = false)
        {
            self.placeholder = placeholder
            self.isOptional = isOptional
            self.choices = choices
            self.ignoresCase = ignoresCase
        }
    }

    /// Text to show when there are no rows.
    package struct Wording: Sendable {
        package var loading: String = "Loading…"
        /// Returns the paragraphs for an empty feed, given the feed's argument.
        package var empty: @Sendable (_ argument: String) -> [Message] = { _ in
            ["The service lists nothing here at the moment."]
        }
        /// Shown before the cause of a failure.
        package var outage: String
        /// Shown after "Check the network;".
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
    /// The description in the list of all feeds, `--help` and the manual. Adjacent kinds with the same summary share a row there.
    package let summary: String
    package let order: Order
    package let pace: Pace
    package let traits: Set<Trait>
    package let wording: Wording
    /// Set if the rows come from the library. A poll then only brings the library up to date.
    package let libraryList: (@Sendable (Feed, ServiceOptions) -> LibraryList)?

    package init(
        service: ServiceID, name: String, aliases: [String] = [], argument: Argument? = nil, summary: String,
        order: Order, pace: Pace, traits: Set<Trait> = [], wording: Wording,
        libraryList: (@Sendable (Feed, ServiceOptions) -> LibraryList)? = nil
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
        self.libraryList = libraryList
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
