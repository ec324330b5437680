import Feeds

/// Something that happened, for the screens to take in.
package enum Event: Sendable {
    case key(Key)
    case resize(Size)
    case snapshot(Snapshot)
    case discussion(DiscussionSnapshot)
    case publishers(Result<[Publisher], Failure>)
    /// With chafa's output.
    case picture(PictureRequest, Result<String, PictureFailure>)
    /// Shown until the next key.
    case notice(String)
    case timePassed
}

/// What the screens ask of the world.
package enum Effect: Equatable, Sendable {
    case feed(FeedCommand)
    case openDiscussion(Int, Story)
    case refreshDiscussion
    case closeDiscussion(Int, DiscussionPlace)
    case open(String)
    case copy(String)
    case loadPublishers
    /// Replaces the picture being loaded; nil wants none.
    case loadPicture(PictureRequest?)
    case savePreferences(NewsPreferences, previous: NewsPreferences)
    case ring, repaint, suspend, quit
}

package struct PictureRequest: Equatable, Sendable {
    package let url: String
    package let size: Size
}

/// What one screen asks of the reader that holds it.
enum Intent {
    case effect(Effect)
    /// An action that means the same for a story on every screen.
    case act(Action, on: Story)
    case push(any ScreenState)
    case pop
    case notice(String)
    case showCategory(NewsCategory)
    case prefer(NewsPreferences)
}

/// What every screen can see.
struct Scene {
    var snapshot: Snapshot
    var moment: Moment
    /// The area between the header and the footer.
    var size: Size
    /// Too few rows for two lines a story.
    var isShort: Bool
}
