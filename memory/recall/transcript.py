"""A person's turns as columns. A turn keeps its row for good."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...model.insights import Citation
from ...model.turns import Role, Turn
from . import wording
from .arrays import Mask
from .layout import COLUMNS, ROLES, Layout
from .lexicon import Lexicon, weight
from .lines import Line, Lines
from .terms import Analyser
from .vectors import Vectors

_TURN_BYTES = 1_800


class Transcript:
    def __init__(self, analyse: Analyser) -> None:
        self.turns: list[Turn] = []
        self.rows: dict[str, int] = {}
        self.conversations: dict[str, int] = {}
        self.agents: dict[str, int] = {}
        # What each side has greeted the other as: an agent by its name, or the owner as USER.
        self.nicknames: dict[str, str | Role] = {}
        self.lexicon = Lexicon(analyse)
        self.vectors = Vectors()
        self.columns = np.empty(0, COLUMNS)
        self.size = 0
        self.embedded = False
        turns = self.turns
        self.lines = Lines(lambda row: Line.of_turn(turns[row], turns[row].text))
        self._sessions: dict[str, int] = {}
        self._waiting: dict[int, bytes] = {}

    def update(self, turns: Iterable[Turn]) -> None:
        """Only takes note: `index` does the work."""
        for turn in turns:
            row = self.rows.setdefault(turn.key, len(self.turns))
            if row == len(self.turns):
                self.turns.append(turn)
                self.agents.setdefault(turn.agent, len(self.agents))
                if greeted := wording.GREETING.match(turn.text):
                    self.nicknames[greeted[1].casefold()] = turn.agent if turn.role is Role.USER else Role.USER
                self.size += _TURN_BYTES + weight(turn.text)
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

    def speakers(self, owner: str | None) -> dict[str, str | Role]:
        """By the first word of each name that a speaker goes by."""
        agents = {re.split(r"[\s_-]", agent.casefold())[0]: agent for agent in self.agents}
        return self.nicknames | agents | dict.fromkeys((owner or "").casefold().split()[:1], Role.USER)

    def ids(self, citations: Iterable[Citation]) -> list[str]:
        keys = dict.fromkeys(citation.turn_key for citation in citations)
        return [self.turns[self.rows[key]].id for key in keys if key in self.rows]

    def within(self, conversation_id: str | None) -> Mask:
        return self.layout.conversation == self.conversations.get(conversation_id or "", len(self.conversations))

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
