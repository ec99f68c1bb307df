"""A file on disk or inside an archive, as bytes or as text."""

import gzip
import hashlib
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

import duckdb
import pyarrow as pa
from isal import igzip, isal_zlib

from textwake.errors import TextwakeError
from textwake.loader import limits

ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
HEAD_CHARACTERS = 200_000
# Left to choose among all that it knows, chardet mistakes a few Western files for rare encodings.
ENCODINGS = [
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman",
    "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "euc-jp",
    "cp949", "gb18030", "big5hkscs",
]  # fmt: skip
_MAGIC_BYTES = 2048  # enough for the first headers of a mail
_BLOCK = 1 << 20
_TERMINAL_CONTROLS = bytes.maketrans(b"\a\b\x1b", b"   ")  # a few make a small file look binary


class Original:
    """A file on disk, and how much has been unpacked from it, whatever archives it nests."""

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name = path, name
        self.size = path.stat().st_size
        self._allowance = max(limits.EXPANSION_ALLOWANCE, limits.EXPANSION * self.size)
        self._unpacked: dict[tuple[str, int], int] = {}

    def note_unpacked(self, archive: "File", size: int) -> None:
        """What is unpacked a second time counts once."""
        before = self._unpacked.get((archive.key, archive.depth), 0)
        if size > before:
            self._unpacked[archive.key, archive.depth] = size
            self._allowance -= size - before
        if self._allowance < 0:
            raise limits.expands_too_far(self.name)

    @cached_property
    def digest(self) -> str:
        with self.path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


@dataclass(frozen=True)
class File:
    key: str
    name: str
    open: Callable[[], IO[bytes]]
    original: Original
    size: int  # in bytes, which for a gzip file are those that it takes when packed
    given_encoding: str | None = None
    depth: int = 0  # in archives

    @classmethod
    def on_disk(cls, path: Path, name: str, encoding: str | None) -> "File":
        original = Original(path, name)
        opener: Any = partial(path.open, "rb")
        return cls(storable(path.resolve()), name, opener, original, original.size, encoding)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix

    @cached_property
    def magic(self) -> bytes:
        with self.open() as stream:
            return stream.read(_MAGIC_BYTES)

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read()

    def _sample(self) -> bytes:
        """The first block that is not plain ASCII, which says nothing of the encoding."""
        with self.open() as stream:
            blocks = iter(lambda: stream.read(_BLOCK) + stream.readline(_BLOCK), b"")
            block = next((block for block in blocks if not block.isascii()), self.magic)
        return block.translate(_TERMINAL_CONTROLS)

    @cached_property
    def encoding(self) -> str | None:
        """None for a file that is not text."""
        return self.given_encoding or encoding_of(self._sample())

    def with_earlier_encoding(self, encoding: str | None) -> "File":
        """An encoding given in an earlier load holds unless the file was saved as Unicode since."""
        if self.given_encoding or not encoding or str(self.encoding).lower().startswith("utf"):
            return replace(self)  # a copy, so that the list of files keeps none of its text
        return replace(self, given_encoding=encoding)

    def refuse_spoiled(self) -> None:
        """UTF-8 with a stray byte is no longer UTF-8, and any other reading garbles its accents."""
        if not (self.given_encoding or str(self.encoding).lower().startswith("utf")):
            sample = self._sample()
            valid = sample.decode(errors="ignore")
            n_accents = len(valid) - len(valid.encode("ascii", "ignore"))
            n_stray_bytes = len(sample) - len(valid.encode())
            if n_stray_bytes and n_accents > 2 * n_stray_bytes:
                raise UnicodeError

    def open_text(self) -> IO[str]:
        return io.TextIOWrapper(self.open(), self.encoding)

    @cached_property
    def head(self) -> str:
        """The start of the text, by which its format is known."""
        with self.open_text() as text:
            return text.read(HEAD_CHARACTERS).lstrip("\ufeff")

    def lines(self) -> Iterator[str]:
        with self.open_text() as text:
            while line := text.readline(limits.RECORD_CHARACTERS):
                if len(line) == limits.RECORD_CHARACTERS:
                    raise limits.record_too_large(self.name)
                # Files joined end to end have byte-order marks in the middle.
                yield line.lstrip("\ufeff")

    def text(self) -> str:
        with self.open_text() as text:
            return text.read().lstrip("\ufeff")

    def gunzipped(self) -> "File":
        return self._inside(self.key, self.name, self._gunzip, self.size)

    def _gunzip(self) -> IO[bytes]:
        return io.BufferedReader(_Gunzipping(self))

    def members(self, archive: zipfile.ZipFile) -> Iterator["File"]:
        self.original.note_unpacked(self, sum(member.file_size for member in archive.infolist()))
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            if not member.is_dir() and not is_hidden(PurePosixPath(member.filename).parts):
                inner = "/" + storable(member.filename)
                opener = partial(archive.open, member)
                yield self._inside(self.key + inner, self.name + inner, opener, member.file_size)

    def _inside(self, key: str, name: str, opener: Callable[[], IO[bytes]], size: int) -> "File":
        if self.depth == limits.ARCHIVE_DEPTH:
            raise limits.OverLimit(
                f"{self.name} lies more than {limits.ARCHIVE_DEPTH} archives deep; unpack it first."
            )
        return replace(self, key=key, name=name, open=opener, size=size, depth=self.depth + 1)

    def detached(self) -> "File":
        """A copy that can be pickled, and read after its archive has been closed."""
        if self.name == self.original.name:
            return self
        return replace(self, open=partial(io.BytesIO, self.read()))


class _Gunzipping(io.RawIOBase):
    """Counts the bytes that it gives, since the size that a gzip file declares can be false."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._closing = ExitStack()
        packed = self._closing.enter_context(file.open())
        # Thrice as fast as `gzip`.
        self._stream = self._closing.enter_context(igzip.GzipFile(fileobj=packed))

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        n_bytes = self._stream.readinto(buffer)
        self._file.original.note_unpacked(self._file, self._stream.tell())
        return n_bytes

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        while whence == io.SEEK_END and self.read(_BLOCK):
            pass
        return self._stream.seek(offset, whence)

    def close(self) -> None:
        self._closing.close()
        super().close()


def encoding_of(data: bytes) -> str | None:
    import chardet

    return chardet.detect(data, max_bytes=2 * _BLOCK, include_encodings=ENCODINGS)["encoding"]


def is_hidden(parts: tuple[str, ...]) -> bool:
    """What operating systems and Office leave beside the user's files."""
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in parts)


def storable(path: object) -> str:
    """A file's name need not be valid UTF-8, but a database's text must."""
    return str(path).encode(errors="backslashreplace").decode()


@contextmanager
def plain_errors(name: str) -> Iterator[None]:
    """What the libraries raise for a file that is unreadable, cut short or corrupt."""
    try:
        yield
    except UnicodeError as error:
        raise TextwakeError(
            f"{name} has bytes that are not text in its encoding; "
            "save it as UTF-8, or name its encoding with --encoding."
        ) from error
    except (  # type: ignore[misc]
        EOFError,
        gzip.BadGzipFile,
        isal_zlib.error,  # its stubs call it an instance
        zlib.error,
        zipfile.BadZipFile,
        pa.ArrowException,
        duckdb.NotImplementedException,  # a type of column that it lacks
        lzma.LZMAError,
        NotImplementedError,  # a zip member packed by a method that Python lacks
        OSError,
    ) as error:
        reason = getattr(error, "strerror", None) or str(error).partition("\n")[0][:120]
        raise TextwakeError(
            f"{name} cannot be read ({reason.rstrip('.')}); check it or get it again."
        ) from error
