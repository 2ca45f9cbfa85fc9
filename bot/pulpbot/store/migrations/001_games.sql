-- channel_id 0 is the server's own game. guild_id 0 holds a user's rolls outside any game, under their id.
CREATE TABLE game (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    header TEXT NOT NULL,
    UNIQUE (guild_id, channel_id)
);

CREATE TABLE entity (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (game_id, kind, id)
) WITHOUT ROWID;

-- Finds the game that a GM's DM commands are for: the one with their highest `used`.
CREATE TABLE gm_seat (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    used INTEGER NOT NULL,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX gm_seat_game ON gm_seat (game_id);

CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    actor_id INTEGER NOT NULL,
    can_undo INTEGER NOT NULL,
    for_gm INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    entry TEXT NOT NULL
);
CREATE INDEX log_game ON log (game_id, id);
CREATE INDEX log_undo ON log (game_id, id) WHERE can_undo AND NOT undone;
CREATE INDEX log_inbox ON log (game_id, id) WHERE for_gm;

CREATE TABLE control (
    token TEXT PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    kind TEXT NOT NULL,
    action TEXT NOT NULL,
    once INTEGER NOT NULL,
    spent INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX control_game ON control (game_id);

-- DMs that could not be sent, held until their reader's next command.
CREATE TABLE held_message (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    message TEXT NOT NULL
);
CREATE INDEX held_message_reader ON held_message (game_id, user_id);

CREATE TABLE tracker (
    game_id INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    card TEXT,
    channel_id INTEGER,
    message_id INTEGER
);
