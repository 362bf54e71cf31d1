"""Handling a log of any length a piece at a time: it must not fill the memory, nor hold the interpreter in one call."""

import codecs
import gzip
import json
import re
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import IO, Generic, TypeVar

import msgspec

T = TypeVar("T")

GZIP_START = b"\x1f\x8b"
READ_AT_ONCE = 256 * 1024
BLOCK_ITEMS = 100
BLOCK_BYTES = 256 * 1024
SPACE = re.compile(r"[ \t\n\r]*")
# A value that fails this near the end of what has been read may only be cut short, as "fals" or "\u00" is.
NEAR_THE_END = 16


class NotJson(Exception):
    """The text says where or why."""


def packer() -> "zlib._Compress":
    """Makes gzip, quickly."""
    return zlib.compressobj(level=3, wbits=zlib.MAX_WBITS + 16)


def packed(pieces: Iterable[bytes]) -> bytes:
    stream = packer()
    return b"".join([*map(stream.compress, pieces), stream.flush()])


class Spool(Generic[T]):
    """A list that is only added to, kept compressed in blocks. It is quick to walk through, either way."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._starts = [0]  # The index that each block begins with, and last that of the open one.
        self._open: list[bytes] = []
        self._open_bytes = 0
        self._unpacked: tuple[int, list[T]] = (-1, [])

    def append(self, item: T) -> None:
        self._open.append(msgspec.msgpack.encode(item))
        self._open_bytes += len(self._open[-1])
        if len(self._open) >= BLOCK_ITEMS or self._open_bytes >= BLOCK_BYTES:
            self._close()

    def blocks(self) -> Iterator[list[T]]:
        self._close()
        return map(self._block, range(len(self._blocks)))

    def __iter__(self) -> Iterator[T]:
        return (item for block in self.blocks() for item in block)

    def __getitem__(self, index: int) -> T:
        self._close()
        number = bisect_right(self._starts, index) - 1
        return self._block(number)[index - self._starts[number]]

    def _close(self) -> None:
        if self._open:
            self._blocks.append(zlib.compress(msgspec.msgpack.encode(list(map(msgspec.Raw, self._open))), 1))
            self._starts.append(self._starts[-1] + len(self._open))
            self._open, self._open_bytes = [], 0

    def _block(self, number: int) -> list[T]:
        if self._unpacked[0] != number:
            self._unpacked = (number, msgspec.msgpack.decode(zlib.decompress(self._blocks[number])))
        return self._unpacked[1]


def split(file: IO[bytes], long_list: str) -> tuple[dict[str, bytes], Spool[bytes]]:
    """The JSON of each member of an object, and apart from them that of each item of one list. It may be gzipped."""
    members: dict[str, bytes] = {}
    items: Spool[bytes] = Spool()
    try:
        reader = _Reader(file)
        if reader.peek() != "{":
            reader.value()  # Which tells other JSON from what is none.
            return members, items
        for _member in reader.each("{", "}"):
            name = msgspec.json.decode(reader.value(), type=str)
            reader.take(":")
            if name == long_list and reader.peek() == "[":
                for _item in reader.each("[", "]"):
                    items.append(reader.value())
            else:
                members[name] = reader.value()
        reader.take("")
    except (ValueError, RecursionError, EOFError, gzip.BadGzipFile, zlib.error, msgspec.DecodeError) as error:
        raise NotJson(str(error)[:200]) from None
    return members, items


class _Reader:
    """A window that slides over JSON text. The standard parser finds where each value ends."""

    def __init__(self, file: IO[bytes]) -> None:
        zipped = file.read(len(GZIP_START)) == GZIP_START
        file.seek(0)
        self._file = gzip.GzipFile(fileobj=file, mode="rb") if zipped else file
        self._decode = codecs.getincrementaldecoder("utf-8-sig")().decode
        self._text, self._at, self._passed = "", 0, 0
        # The hook keeps nothing, and other threads get their turn each time that it is called.
        self._skip = json.JSONDecoder(object_pairs_hook=lambda _pairs: None).raw_decode

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while True:
            self._at = space.end() if (space := SPACE.match(self._text, self._at)) else self._at
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._fault(self._at)
        self._at += len(mark)

    def each(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each thing between the brackets, for the caller to read it."""
        self.take(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self.take(",")
                yield
        self.take(closing)

    def value(self) -> bytes:
        self.peek()
        while True:
            try:
                end = self._skip(self._text, self._at)[1]
            except json.JSONDecodeError as error:
                cut_short = error.pos > len(self._text) - NEAR_THE_END or error.msg.startswith("Unterminated string")
                if not (cut_short and self._read_on()):
                    raise self._fault(error.pos) from None
            else:
                if end <= len(self._text) - NEAR_THE_END or not self._read_on():  # A number may go on.
                    start, self._at = self._at, end
                    return self._text[start:end].encode()

    def _read_on(self) -> bool:
        """At least doubles what is waiting, so that a long value is parsed only a few times."""
        more = self._file.read(max(READ_AT_ONCE, len(self._text) - self._at))
        text = self._decode(more, final=not more)
        if more:
            self._text, self._at, self._passed = self._text[self._at :] + text, 0, self._passed + self._at
        return bool(more)

    def _fault(self, position: int) -> NotJson:
        return NotJson(f"character {self._passed + position + 1}")
