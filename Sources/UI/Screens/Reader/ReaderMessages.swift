import NewsbellEngine
import NewsbellModel
import NewsbellSettings
import NewsbellWidgets

/// Something that happened, for the screens to take in.
package enum Event: Sendable {
    case key(Key)
    case resize(Size)
    case snapshot(Snapshot)
    case announcement(Announcement)
    /// The settings file may have changed.
    case settingsFile(Result<SettingsText, UsageError>)
    case settingsWritten([SettingChange])
    /// The command line has named a story or a comment to open.
    case openItem(Int)
    /// The command line has named a page to open.
    case openPage(String)
    /// Shown until the next key.
    case notice(String)
    /// A deadline has come, or a load has delivered something.
    case wake
}

/// What the screens ask of the world.
package enum Effect: Equatable, Sendable {
    case feed(FeedCommand)
    /// Opens a link in the browser. The story, if any, is marked read once the browser has started.
    case open(String, reading: Story? = nil)
    case copy(String)
    case notify(String)
    /// Runs one of the user's commands. Of several panes, only one does so for an alert.
    case run(String, on: Story, for: Alert? = nil)
    case refresh(LoadID)
    case storePlace(discussion: Int, DiscussionPlace)
    case storeArticlePlace(url: String, ArticlePlace)
    case saveSettings([SettingChange])
    case ring, repaint, suspend, quit
}
