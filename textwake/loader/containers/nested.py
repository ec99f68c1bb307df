"""JSON read without trust: any part may be missing, null or of another type."""

from collections.abc import Iterator


class Node:
    """`node["a"]["b"].text` is None, and iterating gives nothing, wherever the path breaks."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value

    def __getitem__(self, key: str) -> "Node":
        return Node(self.value.get(key) if isinstance(self.value, dict) else None)

    def __iter__(self) -> Iterator["Node"]:
        """A list's items; a lone value counts as a list of one."""
        if isinstance(self.value, list):
            return map(Node, self.value)
        return iter(() if self.value is None else (self,))

    def in_lower_case(self) -> "Node":
        """The same object, with its own keys in lower case."""
        items = self.value.items() if isinstance(self.value, dict) else ()
        return Node({key.lower(): value for key, value in items})

    def has(self, *keys: str) -> bool:
        return isinstance(self.value, dict) and any(key in self.value for key in keys)

    @property
    def text(self) -> str | None:
        """A string or a number, or the first of a list of them."""
        value = self.value[0] if isinstance(self.value, list) and self.value else self.value
        return str(value) or None if isinstance(value, str | int | float) else None

    @property
    def texts(self) -> list[str]:
        return [text for item in self if (text := item.text)]
