"""A JSON value of unknown shape. Asking for what is not there gives an empty answer, never an error."""

from collections.abc import Iterator

from campaigns.library.importers.words import first_number

LARGEST = 10**12


class Node:
    __slots__ = ("value",)

    def __init__(self, value: object = None) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __bool__(self) -> bool:
        return bool(self.value)

    def __iter__(self) -> Iterator["Node"]:
        """A list's items or an object's values."""
        if isinstance(self.value, dict):
            return map(Node, self.value.values())
        return map(Node, self.value if isinstance(self.value, list) else ())

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def is_object(self) -> bool:
        return isinstance(self.value, dict)

    def pairs(self) -> list[tuple[str, "Node"]]:
        return [(key, Node(value)) for key, value in self.value.items()] if isinstance(self.value, dict) else []

    def each(self) -> list["Node"]:
        """The items of a list, or a lone value as a list of one."""
        return list(self) if self.is_list else [] if self.value is None else [self]

    @property
    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value.strip()
        return str(self.value) if self.number is not None else ""

    @property
    def label(self) -> str:
        """The text, or the name of an object that stands for it."""
        return self.text or self["name"].text

    def joined(self, separator: str = ", ") -> str:
        return separator.join(filter(None, (item.label for item in self.each())))

    @property
    def number(self) -> int | None:
        if isinstance(self.value, str):
            return first_number(self.value)
        if isinstance(self.value, int | float) and not isinstance(self.value, bool) and abs(self.value) < LARGEST:
            return int(self.value)
        return None

    def number_or(self, default: int) -> int:
        number = self.number
        return default if number is None else number

    @property
    def count(self) -> int:
        return self.number or 0
