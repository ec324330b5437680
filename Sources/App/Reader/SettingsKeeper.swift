import Dispatch
import NewsbellModel
import NewsbellPlatform
import NewsbellScreens
import NewsbellSettings
import NewsbellText

/// Writes the reader's changes to the settings file, and reports every change of that file to the reader.
struct SettingsKeeper: Sendable {
    private let file: SettingsFile?
    private let table: SettingsTable
    private let inbox: Inbox
    /// Serial, so that a read never comes between two writes that the user made together.
    private let queue: DispatchQueue = DispatchQueue(label: "settings")
    /// The message for each setting whose last change could not be written.
    private let unwritten: Locked<[String: String]> = Locked([:])

    init(dependencies: Dependencies, inbox: Inbox) {
        file = dependencies.settingsFile
        table = dependencies.settings.table
        self.inbox = inbox
        file?.watch(onChange: read) {
            inbox.post(.notice("The settings file cannot be watched, so edits of it need a restart"))
        }
    }

    func save(_ changes: [SettingChange]) {
        queue.async {
            var failure: String?
            do throws(UsageError) {
                if let file {
                    try file.save(changes, table: table)
                    inbox.post(.settingsWritten(changes))
                }
            } catch {
                failure = error.message
                inbox.post(.notice("Changed for this run only: \(error.message)"))
            }
            for change in changes {
                let key = change.kind == .add || change.kind == .remove ? change.name + change.value : change.name
                let verb = change.kind == .remove || change.kind == .unset ? "removing " : ""
                unwritten.withLock {
                    $0[key] = failure.map {
                        "not kept: \(verb)\(change.name) = \(change.value.maskingSecrets) (\($0))"
                    }
                }
            }
        }
    }

    /// Waits for the writes, and returns a line for each change that was not written.
    func finish() -> [String] {
        queue.sync {}
        return unwritten.current.values.sorted()
    }

    private func read() {
        queue.sync {
            do throws(UsageError) {
                guard let text = try file?.read() else { return }
                inbox.post(.settingsFile(.success(text)))
            } catch {
                inbox.post(.settingsFile(.failure(error)))
            }
        }
    }
}
