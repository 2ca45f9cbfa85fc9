"""Case files and openings that the tests of cases share."""

from pathlib import Path

from tests.play import hero

ROOT = Path(__file__).parent.parent
TEMPLATE = (ROOT / "docs/cases.md").read_text(encoding="utf-8").split("```toml\n")[1].split("```")[0]
MAPPED = (
    TEMPLATE.replace('name = "The pier"', 'name = "The pier"\nmap = "Pier Nine"').replace(
        "level = 3", 'level = 3\ndoor = "F4"'
    )
    + (ROOT / "docs/cases.md").read_text(encoding="utf-8").split("```toml\n")[2].split("```")[0]
)
PARTY = "gm> /gm claim\n" + hero(hit_points=60)
ENVELOPE = PARTY + "gm> /case start name:envelope\n"


def start_line(folder, content, name="case.toml"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return f"gm> /case start file:{path}\n"
