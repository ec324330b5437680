-- A store as schema version 1 wrote it. It stands for users' files, so it never changes.
CREATE TABLE lists (
    feed TEXT PRIMARY KEY, ids TEXT NOT NULL, former TEXT NOT NULL, oldest INTEGER, validator TEXT,
    edition TEXT NOT NULL, stored_at REAL NOT NULL DEFAULT (unixepoch()));
CREATE TABLE stories (
    id TEXT PRIMARY KEY, title TEXT NOT NULL, url TEXT, author TEXT, time INTEGER, score INTEGER,
    comments INTEGER, publisher TEXT, html TEXT, picture_url TEXT, replies TEXT NOT NULL,
    poll_options TEXT NOT NULL, withdrawn INTEGER NOT NULL, validator TEXT,
    stored_at REAL NOT NULL DEFAULT (unixepoch()));
CREATE TABLE discussions (id INTEGER PRIMARY KEY, visited_at REAL NOT NULL, content TEXT NOT NULL);
CREATE TABLE visits (id INTEGER PRIMARY KEY, visited_at REAL, newest_seen INTEGER, place TEXT);
CREATE TABLE arrivals (
    feed TEXT, story TEXT, at REAL NOT NULL, seen INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (feed, story)) WITHOUT ROWID;
CREATE TABLE opened (story TEXT PRIMARY KEY, comments INTEGER NOT NULL, at REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE saved (story TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE follows (story TEXT PRIMARY KEY, until REAL NOT NULL, comments INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE alerts (
    story TEXT, reason TEXT, at REAL NOT NULL, new_comments INTEGER NOT NULL, visited INTEGER NOT NULL,
    silent INTEGER NOT NULL, PRIMARY KEY (story, reason)) WITHOUT ROWID;
CREATE TABLE recap (story TEXT PRIMARY KEY, reached_at REAL NOT NULL, best_rank INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE requests (at REAL NOT NULL, query TEXT NOT NULL, automatic INTEGER NOT NULL);
CREATE TABLE replies (query TEXT PRIMARY KEY, at REAL NOT NULL, body TEXT NOT NULL);
PRAGMA user_version = 1;

INSERT INTO lists VALUES ('news', '2' || char(10) || '1', '', 1, 'tag', '', 900);
INSERT INTO stories VALUES
    ('1', 'One', 'https://example.com/1', 'oxbow', 800, 5, 2, NULL, NULL, NULL, '3' || char(10) || '4', '', 0, 'tag', 900),
    ('2', 'Two', NULL, NULL, NULL, NULL, NULL, NULL, 'Text', NULL, '', '', 0, NULL, 900);
INSERT INTO discussions VALUES (1, 900,
    '{"story":{"id":{"item":{"_0":1}},"title":"One","replies":[3,4],"pollOptions":[],"isWithdrawn":false},
      "comments":[{"id":3,"parent":1,"text":{"html":"Hello"},"replies":[]}]}');
INSERT INTO visits VALUES (1, 900, 4, '{"selected":3,"line":0,"folded":[3]}');
INSERT INTO arrivals VALUES ('news', '2', 900, 0), ('news', '1', 800, 1);
INSERT INTO opened VALUES ('1', 2, 900);
INSERT INTO saved VALUES ('1', 900);
INSERT INTO follows VALUES ('1', 605700, 2);
INSERT INTO alerts VALUES ('2', 'rule', 900, 0, 0, 0);
INSERT INTO recap VALUES ('1', 850, 7);
INSERT INTO requests VALUES (900, 'publishers', 0);
INSERT INTO replies VALUES ('publishers', 900, '{}');
