-- channel_id 0 is the server's own game. guild_id 0 holds a user's rolls outside any game, under their id.
CREATE TABLE game (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    header TEXT NOT NULL,
    -- Kept by the triggers on `log`, so that no command has to count.
    log_length INTEGER NOT NULL DEFAULT 0,
    -- An imported game waits, in no server, until the GM agrees to replace the game that it is staged for.
    staged_for INTEGER REFERENCES game ON DELETE CASCADE,
    staged_at INTEGER,
    UNIQUE (guild_id, channel_id)
);
CREATE INDEX game_staged ON game (staged_for) WHERE staged_for IS NOT NULL;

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
-- Plain rolls made in front of everyone. A private roll records only secret dice.
CREATE INDEX log_open_roll ON log (game_id, id, actor_id)
WHERE json_extract(entry, '$.action') = 'Roll' AND json_array_length(entry, '$.dice') > 0;

CREATE TRIGGER log_grows AFTER INSERT ON log BEGIN
    UPDATE game SET log_length = log_length + 1 WHERE id = new.game_id;
END;
CREATE TRIGGER log_shrinks AFTER DELETE ON log BEGIN
    UPDATE game SET log_length = log_length - 1 WHERE id = old.game_id;
END;
CREATE TRIGGER log_moves AFTER UPDATE OF game_id ON log BEGIN
    UPDATE game SET log_length = log_length - 1 WHERE id = old.game_id;
    UPDATE game SET log_length = log_length + 1 WHERE id = new.game_id;
END;

-- These two find a user's data without reading every game's log.
CREATE INDEX log_actor ON log (actor_id, game_id);
CREATE TABLE named_in_log (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX named_in_log_game ON named_in_log (game_id);

CREATE TABLE control (
    token TEXT NOT NULL UNIQUE,
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    -- Counts up within a game, so that its oldest can be dropped.
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    action TEXT NOT NULL,
    once INTEGER NOT NULL,
    spent INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX control_game ON control (game_id, number);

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

-- Which bot account was last in each server, and when it was found to have been removed.
CREATE TABLE server (
    guild_id INTEGER PRIMARY KEY,
    bot_id INTEGER NOT NULL,
    removed_at INTEGER
);
