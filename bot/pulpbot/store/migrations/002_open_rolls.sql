-- Plain rolls made in front of everyone. A private roll records only secret dice.
CREATE INDEX log_open_roll ON log (game_id, id, actor_id)
WHERE json_extract(entry, '$.action') = 'Roll' AND json_array_length(entry, '$.dice') > 0;
