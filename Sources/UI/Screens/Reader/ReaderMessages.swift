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
    case openItem(StoryID)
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
    /// Runs one of the user's commands. Of several processes, only one does so for an alert.
    case run(String, on: Story, for: Alert? = nil)
    case refresh(LoadID)
    /// Writes a change that the engine has no need to know of.
    case store(MarkChange)
    case saveSettings([SettingChange])
    case ring, repaint, suspend, quit
}
