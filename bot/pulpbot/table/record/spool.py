"""A file that may be of any size. It is zipped onto the disk as it is written, and sent a part at a time."""

import weakref
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pulpbot.core.messages import Attachment
from pulpbot.core.turn import Turn
from pulpbot.words.text import lines, small

# What every server takes, so that a game can be imported anywhere.
LARGEST_PART = 10 * 2**20


class Spool:
    def __init__(self, name: str) -> None:
        self._name = name
        # The file outlives the command, until the last part has been sent.
        opened = ExitStack()
        self._file = opened.enter_context(TemporaryFile())  # noqa: SIM115
        self._zip = opened.enter_context(ZipFile(self._file, "w"))
        # With no date of its own, the same text always makes the same file.
        self._info = ZipInfo(name)
        self._info.compress_type = ZIP_DEFLATED
        self._member = opened.enter_context(self._zip.open(self._info, "w", force_zip64=True))
        weakref.finalize(self, opened.close)

    def write(self, text: str) -> None:
        self._member.write(text.encode())

    def show(self, turn: Turn, text: str, description: str) -> None:
        """The file itself; or, past the upload limit, its zip; or that zip in numbered parts."""
        self._member.close()
        self._zip.close()
        limit = min(turn.caller.upload_limit, LARGEST_PART)
        starts = range(0, self._file.tell(), limit)
        if self._info.file_size <= limit:
            turn.show(text, files=(Attachment(self._name, self._unzipped, description),))
        elif len(starts) == 1:
            turn.show(text, files=(Attachment(f"{self._name}.zip", partial(self._part, 0, limit), description),))
        else:
            zipped = self._name.replace(".", f"-in-{len(starts)}-parts.", 1) + ".zip"
            for number, start in enumerate(starts, 1):
                part = Attachment(f"{zipped}.{number:03}", partial(self._part, start, limit), description)
                turn.show(lines(text * (number == 1), small(f"Part {number} of {len(starts)}")), files=(part,))

    def _unzipped(self) -> bytes:
        with ZipFile(self._file) as archive:
            return archive.read(self._name)

    def _part(self, start: int, size: int) -> bytes:
        self._file.seek(start)
        return self._file.read(size)
