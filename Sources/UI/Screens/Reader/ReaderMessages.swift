import NewsbellEngine
import NewsbellModel
import NewsbellProviderKit
import NewsbellSettings
import NewsbellWidgets

/// An input event for the screens.
package enum Event: Sendable {
    case key(Key)
    case resize(Size)
    case snapshot(Snapshot)
    case announcement(Announcement)
    /// The settings file may have changed.
    case settingsFile(Result<SettingsText, UsageError>)
    case settingsWritten([SettingChange])
    case sync(SyncNews)
    /// The command line has named a story or a comment to open.
    case openItem(PostReference)
    /// The command line has named a page to open.
    case openPage(String)
    /// A message to show until the next key press.
    case notice(String)
    /// A deadline has passed, or a load has delivered a value.
    case wake
}

/// A side effect that the screens request.
package enum Effect: Equatable, Sendable {
    case feed(FeedCommand)
    /// Opens a link in the browser. The story, if any, is marked read once the browser has started.
    case open(String, reading: Story? = nil)
    case play(Media, reading: Story)
    /// Copies a link.
    case copy(String)
    case copyText(String)
    case notify(String)
    /// Runs one of the user's commands. For an alert, only one process runs the command.
    case run(String, on: Story, for: Alert? = nil, selection: String? = nil)
    case refresh(LoadID)
    /// Writes a change to the library directly, because the engine does not need to know of it.
    case store(MarkChange)
    case saveSettings([SettingChange])
    case ring, repaint, suspend, quit
}
