"""Turns laid out in reading order with gaps between sittings, so that a turn's neighbours are a slice away."""

from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.turns import Role
from . import wording
from .arrays import Rows, Scores
from .lexicon import Lexicon

ROLES = {Role.USER: 0, Role.AGENT: 1, Role.SYSTEM: 2, Role.TOOL: 3}
COLUMNS = np.dtype(
    [
        ("conversation", np.int32),
        ("session", np.int32),
        ("position", np.int64),
        ("at", np.float64),
        ("role", np.int32),
        ("agent", np.int32),
        ("names", np.int32),
        ("asks", np.bool_),
        ("ends_asking", np.bool_),
    ],
    align=True,
)

# How far a turn's influence reaches.
REACH = 2
# A sitting is a session, or the part of one up to a pause this long.
PAUSE_SECONDS = 6 * 3_600
RECENCY_DAYS = 90
# What makes a turn worth recalling whatever the query, in log-odds.
TRAITS = {
    "personal": 0.4,
    "news": 0.3,
    "names": 0.4,
    "dated": 0.4,
    "question": -0.5,
    "opening": 0.6,
    "recent": 0.1,
    "unspoken": -2.0,
}

_DAY_SECONDS = 86_400
_EPOCH = date(1970, 1, 1).toordinal()


class Layout:
    """Every array here is by place, except `places`, which gives each row's. It follows from the turns alone."""

    def __init__(self, columns: NDArray[np.void], lexicon: Lexicon, conversations: dict[str, int]) -> None:
        by_name = np.argsort([conversations[name] for name in sorted(conversations)])
        unspoken = columns["role"] > ROLES[Role.AGENT]
        order = np.lexsort((columns["position"], by_name[columns["conversation"]], unspoken))
        at = columns["at"][order]
        opens = unspoken[order]
        opens[:1] = True
        opens[1:] |= np.abs(np.diff(at)) > PAUSE_SECONDS
        opens[1:] |= (np.diff(columns["conversation"][order]) != 0) | (np.diff(columns["session"][order]) != 0)
        in_order = np.arange(len(order)) + REACH * opens.cumsum()

        self.size = len(order) + REACH * (int(opens.sum()) + 1)
        self.places: Rows = np.empty_like(order)
        self.places[order] = in_order
        self.rows: Rows = self.spread(np.arange(len(order)), -1)
        self.starts: Rows = np.append(0, in_order[opens][1:])
        self.lengths: Rows = np.diff(self.starts, append=self.size)
        self.conversation = self.spread(columns["conversation"], -1)
        self.role = self.spread(columns["role"], -1)
        self.agent = self.spread(columns["agent"], -1)
        self.at = self.spread(columns["at"], -np.inf)
        self.spoken = self.spread(~unspoken, False)
        self.days: Scores = (np.resize(at[opens], len(self.starts)) // _DAY_SECONDS + _EPOCH).astype(np.float32)

        since_opening = np.empty_like(order)
        since_opening[order] = np.arange(len(order)) - np.flatnonzero(opens)[opens.cumsum() - 1]
        self.asks = self._signal(columns["asks"])
        self.dated = self._signal(lexicon.holding(wording.TIMES) > 0)
        self.names = np.log1p(self._signal(columns["names"]))
        personal = lexicon.holding(wording.SELF) > 0
        stated = personal & (columns["role"] == ROLES[Role.USER]) & ~columns["asks"]
        self.discloses = self.spread(stated & (lexicon.holding(wording.DISPOSITIONS) > 0), False)
        self.traits = {
            "personal": self._signal(personal),
            "news": np.log1p(self._signal(lexicon.firsts(order[np.argsort(at, kind="stable")]))),
            "names": self.names,
            "dated": self.dated,
            "question": self._signal(columns["ends_asking"]),
            "opening": self._signal(1 / (1 + since_opening / 4)),
            "recent": self._signal(1 / (1 + (at.max(initial=0) - columns["at"]) / (RECENCY_DAYS * _DAY_SECONDS))),
            "unspoken": self._signal(unspoken),
        }
        self.prior: Scores = np.sum([TRAITS[name] * trait for name, trait in self.traits.items()], axis=0)

    def spread(self, by_row: NDArray[Any], gap: float = 0) -> NDArray[Any]:
        by_place = np.full(self.size, gap, by_row.dtype) if gap else np.zeros(self.size, by_row.dtype)
        by_place[self.places] = by_row
        return by_place

    def places_of(self, rows: Rows) -> Rows:
        """Row -1 is given the first place, which is always a gap."""
        return self.places[rows] * (rows >= 0) if len(self.places) else np.zeros_like(rows)

    def each_turn(self, by_sitting: Scores) -> Scores:
        return by_sitting.repeat(self.lengths)

    def _signal(self, by_row: NDArray[Any]) -> Scores:
        return self.spread(by_row.astype(np.float32))
