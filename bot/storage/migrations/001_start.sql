-- Times are seconds since 1970. Saves, settings, events and tables are JSON, read by the rules' own models.

CREATE TABLE installation (
    application INTEGER NOT NULL,
    shard_id INTEGER NOT NULL,
    shard_count INTEGER NOT NULL,
    commands TEXT NOT NULL DEFAULT ''  -- a digest of the slash commands as last registered
);

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    seed TEXT NOT NULL,
    settings TEXT NOT NULL DEFAULT '{}',
    gm_role INTEGER,
    news INTEGER NOT NULL DEFAULT 0,  -- rises each time the town hears something
    last_fact INTEGER NOT NULL DEFAULT 0,  -- no fact that undo has dropped had a higher id
    removed_at REAL
);

CREATE TABLE screens (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    PRIMARY KEY (server, channel)
) WITHOUT ROWID;

-- AUTOINCREMENT, so that the id in an old button can never come to mean another game.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('raid', 'party')),
    number INTEGER NOT NULL,
    channel INTEGER,
    status TEXT NOT NULL DEFAULT 'live' CHECK (status IN ('live', 'over', 'damaged')),
    revision INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL DEFAULT 0,
    last_event INTEGER NOT NULL DEFAULT 0,
    vote_seconds INTEGER NOT NULL DEFAULT 0,
    chosen_seed INTEGER NOT NULL DEFAULT 0,
    deadline REAL,
    abandoning INTEGER NOT NULL DEFAULT 0,
    turn INTEGER NOT NULL DEFAULT 0,
    asked_at REAL NOT NULL DEFAULT 0,
    draft TEXT NOT NULL DEFAULT '',
    news INTEGER NOT NULL DEFAULT 0,
    told_turn INTEGER NOT NULL DEFAULT 0,
    message INTEGER,
    page_start INTEGER NOT NULL DEFAULT 1,
    shown_event INTEGER NOT NULL DEFAULT 0,
    shown_version INTEGER NOT NULL DEFAULT 0,
    save TEXT NOT NULL,
    UNIQUE (server, kind, number)
);
CREATE UNIQUE INDEX one_live_game ON games (channel, kind) WHERE status = 'live';
CREATE INDEX games_by_channel ON games (channel, kind);
CREATE INDEX deadlines ON games (deadline) WHERE deadline IS NOT NULL;

-- A raid's members and a party's travellers. Saves and events name seats, so only these rows say who anyone is.
CREATE TABLE members (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user INTEGER,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    gone INTEGER NOT NULL DEFAULT 0,
    missed INTEGER NOT NULL DEFAULT 0,
    ballot TEXT,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user);

CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    chapter INTEGER NOT NULL,  -- the encounter or the day
    turn INTEGER NOT NULL,
    hidden INTEGER NOT NULL,  -- bits: 1, it was never shown; 2, its fact has since been hidden
    fact INTEGER,
    data TEXT NOT NULL,
    UNIQUE (game, seq)
);
CREATE INDEX events_by_chapter ON events (game, chapter, seq);
CREATE INDEX events_by_fact ON events (game, fact) WHERE fact IS NOT NULL;

CREATE TABLE scores (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    server INTEGER NOT NULL,
    month TEXT NOT NULL,
    score INTEGER NOT NULL,
    place INTEGER NOT NULL,  -- as they stood when the raid ended
    month_place INTEGER NOT NULL
);
CREATE INDEX best_scores ON scores (server, score DESC);
CREATE INDEX best_scores_by_month ON scores (server, month, score DESC);

CREATE TABLE totals (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    raids INTEGER NOT NULL,
    homecomings INTEGER NOT NULL,
    score INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (server, user)
) WITHOUT ROWID;

-- What it takes to undo each of a party's latest turns.
CREATE TABLE turns (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    kind TEXT NOT NULL,
    override INTEGER NOT NULL,
    screened INTEGER NOT NULL DEFAULT 0,
    first_event INTEGER NOT NULL,
    news INTEGER NOT NULL,
    checkpoint TEXT NOT NULL,
    altered TEXT NOT NULL DEFAULT '[]',  -- each fact that it erased or amended, as [id, the text that it had]
    UNIQUE (game, turn)
);

-- Facts and parties are numbered within their server, so that a campaign can move to another.
CREATE TABLE facts (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    id INTEGER NOT NULL,
    hex INTEGER NOT NULL,
    about TEXT NOT NULL,
    text TEXT NOT NULL,
    serial INTEGER NOT NULL,
    party INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    cause INTEGER,
    hidden INTEGER NOT NULL,
    gone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX facts_by_hex ON facts (server, hex, about, text, serial) WHERE NOT gone;
CREATE INDEX facts_by_turn ON facts (server, party, turn);
CREATE INDEX facts_by_cause ON facts (server, cause) WHERE cause IS NOT NULL;
CREATE INDEX hex_names ON facts (server, about) WHERE about = 'name';

-- Knower 0 is the town, which counts `since` in the server's news. A party counts it in its own turns.
CREATE TABLE known (
    server INTEGER NOT NULL,
    fact INTEGER NOT NULL,
    knower INTEGER NOT NULL,
    since INTEGER NOT NULL,
    PRIMARY KEY (server, fact, knower),
    FOREIGN KEY (server, fact) REFERENCES facts ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX known_since ON known (server, knower, since);

-- Each leg that a party has walked, with the turn in which it first did.
CREATE TABLE trail (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    hex INTEGER NOT NULL,
    start INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    PRIMARY KEY (game, hex, start)
) WITHOUT ROWID;
CREATE INDEX trail_by_turn ON trail (game, turn);

CREATE TABLE own_tables (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    links TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (server, name)
);

-- A table or a campaign that a GM has sent and not yet confirmed.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    expires REAL NOT NULL,
    name TEXT NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (server, user)
);
