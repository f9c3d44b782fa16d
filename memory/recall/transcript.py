"""A person's turns as columns. A turn keeps its row for good."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...model.turns import Role, Turn
from . import lines, wording
from .arrays import Mask
from .layout import COLUMNS, ROLES, Layout
from .lexicon import Lexicon
from .page import cost
from .terms import Analyser
from .vectors import Vectors

_TURN_BYTES = 1_200


class Transcript:
    def __init__(self, analyse: Analyser) -> None:
        self.turns: list[Turn] = []
        self.rows: dict[str, int] = {}
        self.conversations: dict[str, int] = {}
        self.agents: dict[str, int] = {}
        self.lexicon = Lexicon(analyse)
        self.vectors = Vectors()
        self.columns = np.empty(0, COLUMNS)
        self.size = 0
        self.embedded = False
        self._lines: dict[int, tuple[str, int]] = {}
        self._sessions: dict[str, int] = {}
        self._waiting: dict[int, bytes] = {}

    def update(self, turns: Iterable[Turn]) -> None:
        """Only takes note: `index` does the work."""
        for turn in turns:
            row = self.rows.setdefault(turn.key, len(self.turns))
            if row == len(self.turns):
                self.turns.append(turn)
                self.agents.setdefault(turn.agent, len(self.agents))
                self.size += _TURN_BYTES + 3 * len(turn.text)
            elif turn.vector:
                self.turns[row] = replace(self.turns[row], vector=turn.vector)
            if turn.vector:
                self._waiting[row], self.embedded = turn.vector, True

    def index(self) -> None:
        if new := self.turns[len(self.columns) :]:
            self.lexicon.extend(turn.text for turn in new)
            self.columns = np.append(self.columns, np.array([*map(self._columns, new)], COLUMNS))
            vars(self).pop("layout", None)
        if new or self._waiting:
            self.vectors.put(self._waiting, len(self.turns))
            self._waiting = {}

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.columns, self.lexicon, self.conversations)

    def within(self, conversation_id: str) -> Mask:
        return self.layout.conversation == self.conversations.get(conversation_id, len(self.conversations))

    def line(self, row: int) -> tuple[str, int]:
        """The turn as a context shows it, and what that costs."""
        if row not in self._lines:
            line = lines.turn_label(self.turns[row]) + lines.quoted(self.turns[row].text)
            self._lines[row] = line, cost(line)
        return self._lines[row]

    def vector_of(self, text: str) -> bytes | None:
        """A query is often the message that was just stored."""
        return next((turn.vector for turn in self.turns[-4:] if turn.text == text), None)

    def _columns(self, turn: Turn) -> tuple[float, ...]:
        return (
            self.conversations.setdefault(turn.conversation_id, len(self.conversations)),
            self._sessions.setdefault(turn.session_id, len(self._sessions)),
            turn.position,
            turn.at.timestamp(),
            ROLES[turn.role],
            -1 if turn.role is Role.USER else self.agents[turn.agent],
            len(wording.PROPER_NAME.findall(turn.text)),
            "?" in turn.text,
            turn.text.endswith("?"),
        )
