"""Reading a file that someone attached, zipped or not."""

import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO

from pulpbot.words.refusal import Refusal

CHUNK = 2**16


def check_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        limit = f"{most_bytes // 2**20:,} MB" if most_bytes >= 2**20 else f"{most_bytes // 2**10} KB"
        raise Refusal(f"That file holds {size:,} bytes, and the most I take is {limit}. Is it the right one?")


def unzipped(file: IO[bytes], most_bytes: int) -> Iterator[bytes]:
    """Its content from the start, a little at a time."""
    file.seek(0)
    is_zip = file.read(2) == b"PK"
    file.seek(0)
    if not is_zip:
        yield from iter(partial(file.read, CHUNK), b"")
        return
    try:
        archive = zipfile.ZipFile(file)
        members = [member for member in archive.infolist() if not member.filename.startswith("__MACOSX/")]
        if len(members) != 1 or members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal("That should be an ordinary zip of one file. Unzip it and attach the file itself.")
        check_size(members[0].file_size, most_bytes)
        yield from iter(partial(archive.open(members[0]).read, CHUNK), b"")
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Refusal("That zip is damaged, locked or incomplete. If it came in parts, attach them all.") from None
