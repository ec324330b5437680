extension Usage {
    /// The start of the help, which fits a screen of 24 lines.
    package static let overview: String = """
        newsbell: \(tagline)

          newsbell                     Start the reader
          newsbell --demo              Look around, with invented news and no network
          newsbell --feed lobsters     Start on another feed; 0 in the reader lists all
          newsbell subscribe URL       Follow a blog or a podcast
          newsbell import ~/.newsboat  Move in from newsboat, or from an OPML file
          newsbell list top --json     Print a feed's stories
          newsbell read ID|URL         Print an article as Markdown
          newsbell comments ID|URL     Print a discussion
          newsbell config              Print a commented settings file

        In the reader
          ← →    Switch feed           Space  Read the article here
          ↑ ↓    Move                  c      Read the comments
          Enter  Open in the browser   q  ?   Go back or quit; list all keys

        Settings are in ~/.config/newsbell/config.
        `newsbell help all` and `man newsbell` have every command, feed and flag.
        """
}
