import sqlite3
from contextlib import closing

from tests.wire.killing import audit, kill_repeatedly


async def test_sigkill_loses_no_answered_command_and_leaves_none_half_done(tmp_path):
    answered, cut_short, faults = await kill_repeatedly(tmp_path, rounds=3, seed=1)
    assert answered >= 60
    assert cut_short > 0
    assert faults == []

    # The audit does notice.
    with closing(sqlite3.connect(tmp_path / "pulpbot.db")) as db, db:
        db.execute("DELETE FROM control")
        db.execute("DELETE FROM log WHERE can_undo")
        db.execute("UPDATE game SET header = json_set(header, '$.last_id', 0)")
    assert len(list(audit(tmp_path / "pulpbot.db", {"Never sent"}))) == 4
