"""Compressed files, zip and tar. Nothing is ever unpacked under a name that an archive gives."""

import bz2
import gzip
import io
import lzma
import posixpath
import tarfile
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Iterator
from compression import zstd
from contextlib import contextmanager
from typing import IO, Any, Final, cast

from extraction import limits
from extraction.errors import InputError, LimitError
from extraction.sources.folders import Folder

COMPRESSIONS: Final[dict[str, Any]] = {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstd}

_DAMAGE: Final = (
    EOFError,
    OSError,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
    zipfile.BadZipFile,
    tarfile.TarError,
    NotImplementedError,
    UnicodeError,
)


class ArchiveTooLargeError(LimitError):
    """Nothing more is read from the outermost archive."""


class Allowance:
    """How much may still be unpacked from one file, with all the archives in it."""

    def __init__(self, packed: int | None) -> None:
        """`packed` is the file's size, which a pipe does not tell."""
        packed = limits.ARCHIVE_BYTES if packed is None else packed
        by_ratio = max(limits.ARCHIVE_FREE_BYTES, packed * limits.ARCHIVE_RATIO)
        self.limit = self.left = min(limits.ARCHIVE_BYTES, by_ratio)

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise ArchiveTooLargeError(
                f"It unpacks to more than {limits.megabytes(self.limit)}, the limit for an archive "
                "of its size. The rest of it was not read."
            )

    def meter(self, stream: IO[bytes]) -> IO[bytes]:
        return io.BufferedReader(_Metered(stream, self))


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], allowance: Allowance) -> None:
        self.stream = cast(io.BufferedIOBase, stream)
        self.allowance = allowance
        self.fault: InputError | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Fills the buffer. A fault waits until all that came before it has been given out."""
        size = 0
        try:
            with damage_reported():
                while not self.fault and size < len(buffer):
                    if not (data := self.stream.read1(len(buffer) - size)):
                        break
                    buffer[size : size + len(data)] = data
                    size += len(data)
        except ArchiveTooLargeError:
            raise
        except InputError as error:
            self.fault = error
        if self.fault and not size:
            raise self.fault
        self.allowance.spend(size)
        return size


@contextmanager
def damage_reported() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(f"It is damaged or cut short ({error}).") from error


def spooled(stream: IO[bytes]) -> tuple[IO[bytes], InputError | None]:
    """A copy that can seek, with as much as could be read, and the fault that ended it."""
    copy = tempfile.TemporaryFile()  # noqa: SIM115
    fault = None
    try:
        # `read` would drop what it had gathered when it meets a damaged place.
        copy.writelines(iter(cast(io.BufferedIOBase, stream).read1, b""))
    except LimitError:
        copy.close()
        raise
    except InputError as error:
        fault = error
    copy.seek(0)
    return copy, fault


class Archive(Folder):
    """Owns its file, which stays open for as long as a page may ask for a resource in it."""

    fault: InputError | None = None
    """Why the list of members may be incomplete."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        super().__init__(name)
        weakref.finalize(self, file.close)
        self.entries: dict[str, Any] = {}

    def _add(self, name: str, entry: Any) -> None:
        member = posixpath.normpath(name.replace("\\", "/")).lstrip("/")
        # An archive may hold several files of one name.
        self.entries[f"{len(self.entries)}/{member}" if member in self.entries else member] = entry

    def members(self) -> Iterator[str]:
        return iter(self.entries)

    def _entry(self, member: str) -> Any:
        if member not in self.entries:
            raise FileNotFoundError("There is no such file.")
        return self.entries[member]

    def read(self, member: str) -> bytes:
        self._entry(member)
        with damage_reported():
            return super().read(member)


class ZipArchive(Archive):
    def __init__(self, file: IO[bytes], name: str) -> None:
        super().__init__(file, name)
        with damage_reported():
            self.archive = zipfile.ZipFile(file)
        for entry in self.archive.infolist():
            if not entry.filename.endswith(("/", "\\")):
                self._add(entry.filename, entry)

    def open(self, member: str) -> IO[bytes]:
        entry = self._entry(member)
        if entry.flag_bits & 1:
            raise InputError("It is encrypted.")
        with damage_reported():
            return self.archive.open(entry)


class TarArchive(Archive):
    def __init__(self, file: IO[bytes], name: str) -> None:
        super().__init__(file, name)
        with damage_reported():
            self.archive = tarfile.open(fileobj=file, mode="r:")  # noqa: SIM115
        try:
            with damage_reported():
                for entry in self.archive:
                    if not entry.isdir():
                        self._add(entry.name, entry)
        except InputError as error:
            self.fault = error
        # tarfile takes a broken header for the end; a real end is a block of zeros.
        file.seek(self.archive.offset)
        if not self.fault and file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            self.fault = InputError("It is damaged or cut short.")

    def open(self, member: str) -> IO[bytes]:
        entry = self._entry(member)
        stream = self.archive.extractfile(entry) if entry.isreg() else None
        if stream is None:
            raise FileNotFoundError("It is a link or a device, not a file.")
        return stream
