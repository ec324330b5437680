import NewsbellArticles
import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import NewsbellWebFeeds

extension Dependencies {
    /// Returns the story's JSON, which commands print and the user's own commands receive.
    func json(of story: Story, marks: Marks, excerpt: Excerpt? = nil) async -> JSON {
        let text = story.body == .inStore ? await library.text(of: story.id) : story.text
        var fields: [(key: String, value: JSON)] = [
            ("id", JSON(services.catalog.name(of: story.id))),
            ("title", JSON(story.title)),
            ("url", JSON(story.url)),
            ("by", JSON(story.author)),
            ("time", JSON(story.time)),
            ("score", JSON(story.score)),
            ("comments", JSON(story.comments)),
            ("site", JSON(story.site)),
            ("text", JSON(text.map { $0.fullDocument.plainText })),
            ("read", JSON(marks[story.id].isRead)),
            ("saved", JSON(marks[story.id].isSaved)),
        ]
        if !story.tags.isEmpty {
            fields.append(("tags", JSON(story.tags.map { JSON($0) })))
        }
        if story.id.service == .web {
            let media = story.media.map {
                JSON(fields: ["url": JSON($0.url), "type": JSON($0.type), "seconds": JSON($0.seconds)])
            }
            fields.append(("feed", JSON(await library.address(ofFeedWith: story.id))))
            fields += [("discussion", JSON(story.discussionURL)), ("media", media ?? .null)]
        }
        if let discussion = story.discussion, story.isComment {
            fields.append(("story", JSON(services.catalog.name(of: discussion.id))))
        } else if let excerpt {
            fields.append(("excerpt", JSON(excerpt.text.nonEmpty ?? story.title)))
        }
        if let alert = marks.latestAlert(for: story.id) {
            fields.append(("alert", JSON(alert.cause)))
        }
        return JSON(members: fields)
    }

    /// Starts the user's command. The result ends when the command does, and `report` is given any failure.
    @discardableResult
    func start(
        _ command: String, on story: Story, selection: String? = nil, marks: Marks,
        report: @escaping @Sendable (String) -> Void
    ) async
        -> AsyncStream<Void>
    {
        let input = await json(of: story, marks: marks).text + "\n"
        let variables = [
            "NEWSBELL_TITLE": story.title, "NEWSBELL_LINK": story.link ?? "", "NEWSBELL_SELECTION": selection ?? "",
        ]
        return AsyncStream { ending in
            desktop.start(userCommand: command, input: input, variables: variables) { failure in
                failure.map { report("\(command.limited(to: 40)) failed, with \($0)") }
                ending.finish()
            }
        }
    }
}
