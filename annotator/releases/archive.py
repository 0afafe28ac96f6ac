"""A zip whose bytes follow from its files alone."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest, sha256
from tempfile import TemporaryFile
from typing import IO, NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

PACKED = (".parquet", ".png")


class Checksum(NamedTuple):
    size: int
    sha256: str


class Archive:
    def __init__(self, file: IO[bytes], root: str = "") -> None:
        self.zip = ZipFile(file, "w")
        self.root = root
        self.checksums: dict[str, Checksum] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.zip.close()

    def add(self, path: str, content: bytes) -> None:
        self.zip.writestr(self._entry(path, len(content)), content)
        self.checksums[path] = Checksum(len(content), sha256(content).hexdigest())

    @contextmanager
    def member(self, path: str) -> Iterator[IO[bytes]]:
        """A file to write. It joins the archive at the end, so others may be added meanwhile."""
        with TemporaryFile() as file:
            yield file
            size = file.seek(0, 2)
            file.seek(0)
            self.checksums[path] = Checksum(size, file_digest(file, "sha256").hexdigest())
            file.seek(0)
            with self.zip.open(self._entry(path, size), "w") as packed:
                shutil.copyfileobj(file, packed)

    def _entry(self, path: str, size: int) -> ZipInfo:
        entry = ZipInfo(self.root + path)  # Dated 1980, whenever it is written.
        entry.compress_type = ZIP_STORED if path.endswith(PACKED) else ZIP_DEFLATED
        entry.create_system, entry.external_attr = 3, 0o100644 << 16
        entry.file_size = size
        return entry
