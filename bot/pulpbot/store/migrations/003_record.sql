-- An imported game waits, in no server, until the GM agrees to replace the game that it is staged for.
ALTER TABLE game ADD COLUMN staged_for INTEGER REFERENCES game ON DELETE CASCADE;
ALTER TABLE game ADD COLUMN staged_at INTEGER;
CREATE INDEX game_staged ON game (staged_for) WHERE staged_for IS NOT NULL;

-- These two find a user's data without reading every game's log.
CREATE INDEX log_actor ON log (actor_id, game_id);
CREATE TABLE named_in_log (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX named_in_log_game ON named_in_log (game_id);

-- Which bot account was last in each server, and when it was found to have been removed.
CREATE TABLE server (
    guild_id INTEGER PRIMARY KEY,
    bot_id INTEGER NOT NULL,
    removed_at INTEGER
);
