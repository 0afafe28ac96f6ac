"""Listed tables on disk, to be read more than once in flat memory."""

import pickle
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Self

from annotator.releases.listing import Listed


class Spool:
    """The file has no name, so nothing else can write to it and no crash leaves it behind."""

    def __init__(self) -> None:
        self.file = TemporaryFile()  # noqa: SIM115
        self.count = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.file.close()

    def add(self, table: Listed) -> None:
        pickle.dump(table, self.file)
        self.count += 1

    def __iter__(self) -> Iterator[Listed]:
        """One reader at a time."""
        self.file.seek(0)
        for _ in range(self.count):
            yield pickle.load(self.file)
