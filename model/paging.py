"""One page of a list, with cursors that stay valid while the list grows."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from .errors import InvalidInput, LimitExceeded

DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1_000

T = TypeVar("T")
U = TypeVar("U")


def cursor_of(place: str | int) -> str:
    return urlsafe_b64encode(f"at:{place}".encode()).decode()


def _bad_cursor() -> InvalidInput:
    return InvalidInput("`after` is not a cursor of this list.", "Pass the endCursor of the page before.", "after")


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    nodes: list[T]
    # Each node's place in the list's order.
    places: list[str | int]
    total_count: int
    has_next_page: bool
    has_previous_page: bool

    def map(self, convert: Callable[[T], U]) -> "Page[U]":
        nodes = [convert(node) for node in self.nodes]
        return Page(nodes, self.places, self.total_count, self.has_next_page, self.has_previous_page)


@dataclass(frozen=True, slots=True)
class Paging:
    """Asks for the `first` items whose place comes `after` a given one."""

    first: int = DEFAULT_PAGE_SIZE
    after: str | None = None
    # Without this, a list that grows with the data space gives 0 as its length, and so costs only its page.
    counted: bool = True

    @classmethod
    def of(cls, first: int | None, cursor: str | None, counted: bool = True) -> "Paging":
        first = DEFAULT_PAGE_SIZE if first is None else first
        if first < 0:
            raise InvalidInput("`first` is negative.", f"Ask for 0 to {MAX_PAGE_SIZE:,} items.", "first")
        if first > MAX_PAGE_SIZE:
            raise LimitExceeded(f"A page holds at most {MAX_PAGE_SIZE:,} items.", "Go on with `after`.", "first")
        if cursor is None:
            return cls(first, None, counted)
        try:
            text = urlsafe_b64decode(cursor).decode()
        except ValueError:
            raise _bad_cursor() from None
        if not text.startswith("at:"):
            raise _bad_cursor()
        return cls(first, text.removeprefix("at:"), counted)

    @property
    def after_number(self) -> int:
        """For lists that are numbered from 1."""
        after = self.after or "0"
        if not (after.isascii() and after.isdecimal() and len(after) < 19):
            raise _bad_cursor()
        return int(after)

    def page(self, fetched: Sequence[T], place: Callable[[T], str | int], total: int) -> Page[T]:
        """From up to `first + 1` items that follow `after`; the spare one shows that there is a next page."""
        nodes = list(fetched[: self.first])
        return Page(nodes, [place(node) for node in nodes], total, len(fetched) > self.first, self.after is not None)

    def cut(self, items: Iterable[T], place: Callable[[T], str]) -> Page[T]:
        """From a whole list, in any order."""
        ordered = sorted(items, key=place)
        return self.page([item for item in ordered if place(item) > (self.after or "")], place, len(ordered))


# For a list whose length follows one person.
UNCUT = Paging(2**31 - 2)
