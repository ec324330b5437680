import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// A page that is a discussion: texts in the same markup, each beside its author's name, with no article before them.
struct ForumThread {
    struct Post {
        let author: String?
        let body: Region
    }

    /// More prose than this between the headline and the first post is an article, and the posts are its comments.
    private static let longestPreface: Int = 250
    private static let authorWords: Set<String> = ["author", "username", "user", "creator", "poster", "nickname"]
    private static let profileFolders: [String] = ["/u/", "/user/", "/users/", "/member", "/profile", "user?"]

    let posts: [Post]

    /// - Parameters:
    ///   - regions: All of the page's regions, in document order.
    ///   - headline: The heading that holds the title.
    ///   - isDeclared: Whether the page's metadata or address calls it a discussion.
    init?(regions: [Region], headline: Region?, isDeclared: Bool) {
        for bodies in Self.likelyBodies(in: regions) {
            let frames = Self.frames(around: bodies, regionCount: regions.count)
            guard let first = frames.first, isDeclared || Self.areAlike(frames, bodies: bodies, headline: headline),
                Self.opensPage(first, regions: regions, headline: headline, mayBeComment: !isDeclared),
                frames.map(\.prose).reduce(0, +) * 4 >= regions[0].prose,
                !frames.contains(where: Self.advertisesAnotherPage)
            else { continue }

            let posts = zip(bodies, frames).map { Post(author: Self.author(in: $1, outside: $0), body: $0) }
            // A deleted account leaves a post without a name.
            let authors = posts.compactMap(\.author)
            if authors.count * 4 >= posts.count * 3, isDeclared || Set(authors).count > 1 {
                self.posts = posts
                return
            }
        }
        return nil
    }

    func document(base: String) -> Document {
        let blocks = posts.flatMap { post in
            let name = Document.Block(kind: .heading(level: 2), runs: [Document.Run(post.author ?? "(no name)")])
            return [name] + DocumentWriter.document(of: [post.body.element], base: base).blocks
        }
        return Document(blocks: blocks)
    }

    /// The few groups of like elements with the most prose directly inside them.
    private static func likelyBodies(in regions: [Region]) -> [[Region]] {
        var groups: [String: [Region]] = [:]
        for region in regions where region.element.isBlock && region.length + region.imageCount > 0 {
            let kind = region.kind
            if kind != region.element.name, groups[kind]?.last?.contains(region) != true {
                groups[kind, default: []].append(region)
            }
        }
        let repeated = groups.values.filter { $0.count > 1 }
        let weighed = repeated.map { (bodies: $0, prose: $0.map(\.nearProse).reduce(0, +)) }
        // The position breaks ties, since a dictionary's order differs from run to run.
        let heaviest = weighed.filter { $0.prose > 0 }.sorted {
            ($0.prose, $0.bodies[0].position) > ($1.prose, $1.bodies[0].position)
        }
        return heaviest.prefix(3).map(\.bodies)
    }

    /// For each body, the largest element around it that holds no other.
    private static func frames(around bodies: [Region], regionCount: Int) -> [Region] {
        var counts = [Int](repeating: 0, count: regionCount)
        for body in bodies {
            for ancestor in body.ancestors {
                counts[ancestor.position] += 1
                guard counts[ancestor.position] <= 2 else { break }
            }
        }
        return bodies.map { body in
            body.ancestors.prefix { counts[$0.position] == 1 }.reduce(body) { _, outer in outer }
        }
    }

    /// An article may share its markup with the comments under it, but then its frame holds the headline.
    private static func areAlike(_ frames: [Region], bodies: [Region], headline: Region?) -> Bool {
        Set(bodies.map(\.isInComments)).count == 1 && Set(frames.map(\.element.name)).count == 1
            && !frames.contains { headline.map($0.contains) == true }
    }

    private static func opensPage(_ first: Region, regions: [Region], headline: Region?, mayBeComment: Bool) -> Bool {
        let start = headline?.position ?? 0
        guard start < first.position else { return headline.map(first.contains) ?? true }
        let preface = regions[start..<first.position].filter { !$0.contains(first) }
        let prose = preface.map(\.ownProse).reduce(0, +)
        guard mayBeComment, first.isInComments else { return prose <= longestPreface }
        // A blog's post may be one line, or one picture.
        return prose == 0 && preface.allSatisfy { $0.imageCount == 0 && !Embed.tagNames.contains($0.element.name) }
    }

    /// A blog's front page also lists texts with their authors, but under links to them.
    private static func advertisesAnotherPage(_ frame: Region) -> Bool {
        frame.all.contains { region in
            guard region.element.headingLevel ?? 6 <= 3, region.isLinkedHeading, region.length > 20 else {
                return false
            }
            return region.element.firstDescendant { $0["href"]?.contains("#") == true } == nil
        }
    }

    private static func author(in frame: Region, outside body: Region) -> String? {
        let elements = frame.all.filter { !body.contains($0) && !$0.contains(body) }.map(\.element)
        let signs: [(Element) -> Bool] = [
            { $0["itemprop"] == "author" },
            { $0.name == "a" && $0.labelWords.contains(where: authorWords.contains) },
            leadsToProfile,
            { $0.labelWords.contains(where: authorWords.contains) },
        ]
        for isAuthor in signs {
            let holders = elements.filter { $0.textLength > 0 && isAuthor($0) }.prefix(5)
            if let name = holders.compactMap(name).first { return name }
        }
        return nil
    }

    /// A manual may have a folder of the same name, but it links there by titles of several words.
    private static func leadsToProfile(_ link: Element) -> Bool {
        guard let target = link["href"], profileFolders.contains(where: target.contains) else { return false }
        return !link.text.cleanedLine.contains(" ")
    }

    private static func name(in holder: Element) -> String? {
        let part =
            holder.firstDescendant { $0["itemprop"] == "name" && $0.textLength > 0 }
            ?? holder.firstDescendant { ["a", "b", "strong"].contains($0.name) && $0.textLength > 1 }
        let name = (part ?? holder).text.cleanedLine
        // A single letter is an avatar.
        return (2...60).contains(name.utf8.count) ? name : nil
    }
}

extension Region {
    /// The tag and the first class. Later classes tend to mark a state, such as odd, even or accepted.
    fileprivate var kind: String {
        element.name + (element["class"].map { "." + $0.prefix { $0 != " " } } ?? "")
    }

    /// The prose of the region's own text and of its paragraphs.
    fileprivate var nearProse: Int {
        children.filter { ["p", "pre", "span"].contains($0.element.name) }.map(\.prose).reduce(ownProse, +)
    }
}
