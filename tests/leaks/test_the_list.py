"""docs/secrets.md names a test for each secret."""

import re
from pathlib import Path

TESTS = Path(__file__).parents[1]


def test_each_secret_names_a_test_that_exists():
    page = (TESTS.parent / "docs" / "secrets.md").read_text(encoding="utf-8")
    rows = [line for line in page.splitlines() if line.startswith("| ")][1:]
    assert rows
    for row in rows:
        named = re.search(r"`([\w/]+\.py)::(test_\w+)` \|$", row)
        assert named, row
        assert f"def {named[2]}(" in (TESTS / named[1]).read_text(encoding="utf-8"), row
