"""The records to learn from, and the fields worth comparing in them."""

import re
from collections.abc import Sequence
from zlib import crc32

import numpy as np

from ...model.decisions import Decision
from ...model.fields import Form
from ...model.learnt import MAX_LEARNT_FIELDS
from ...model.rules import Ruleset
from ..arrays import Ints, distinct
from ..forms import Reading
from ..inputs import Input
from ..normalisers.text import words
from ..pairs import FIRST, LAST, MIDDLE
from ..table import Table

# A random sample keeps the odds that a pair matches. It has fewer such pairs, so a large file gives a larger one.
SAMPLED = 26_000
SAMPLED_SHARE = 0.05
_LOOKED_AT = 500
_FIELDS = (
    *("first_name", "middle_name", "last_name", "birth_date", "gender", "emails", "phones", "devices", "identifiers"),
    *(f"addresses.{part}" for part in ("line1", "line2", "postal_code", "city", "region", "country")),
)
_SHAPES = {
    Form.DATE: re.compile(r"\d{4}-\d\d-\d\d.*"),
    Form.EMAIL: re.compile(r"\S+@\S+"),
    # A digit, and no word.
    Form.CODE: re.compile(r"(?=.*\d)(?!.*[^\W\d_]{4}).*"),
}


def lots_of(ids: list[str]) -> Ints:
    """The records with the lowest lots are sampled."""
    return np.fromiter(map(crc32, map(str.encode, ids)), np.int64, len(ids)) * 0x9E3779B1 % 2**32


def sample_size(total: int) -> int:
    return max(SAMPLED, int(min(total, 2_000_000) * SAMPLED_SHARE))


def sample(records: Input, base: Ruleset, decisions: Sequence[Decision], total: int | None = None) -> Table:
    """Chosen and ordered by id alone, so that the order of the input changes nothing."""
    ids = records.ids()
    lots, size = lots_of(ids), sample_size(total or len(ids))
    if named := {each for decision in decisions for each in (decision.individual_id, decision.other_id)}:
        lots[np.array([each in named for each in ids], np.bool_)] = -1
    rows = np.arange(len(ids)) if size >= len(ids) else (lots <= np.partition(lots, size)[size]).nonzero()[0]
    rows = np.array(sorted(rows.tolist(), key=ids.__getitem__), np.int64)
    table = Table(records.take(rows), base)
    admitted = table.admits(base.filters)
    return table if admitted.all() else Table(table.records.take(admitted.nonzero()[0]), base)


def comparable(table: Table) -> list[Reading]:
    readings = [Reading(field) for field in _FIELDS if not table.column(Reading(field)).empty]
    for name in table.records.attributes():
        field = f"attributes.{name}"
        if (
            len(readings) < MAX_LEARNT_FIELDS
            and len(field) <= 200
            and field.isprintable()
            and not table.raw(field).empty
        ):
            reading = Reading(field, _form(table, field))
            if _varies_and_repeats(table, reading) and not _repeats_the_name(table, field):
                readings.append(reading)
    return readings


def _examples(table: Table, field: str) -> tuple[list[int], list[str]]:
    column = table.raw(field)
    rows = column.codes.nonzero()[0]
    rows = rows[:: len(rows) // _LOOKED_AT + 1]
    return rows.tolist(), [value[:60] for value in column.values[column.codes[rows]]]


def _form(table: Table, field: str) -> Form | None:
    _, values = _examples(table, field)
    fitting = (
        form for form, shape in _SHAPES.items() if sum(map(bool, map(shape.fullmatch, values))) >= 0.8 * len(values)
    )
    return next(fitting, None)


def _varies_and_repeats(table: Table, reading: Reading) -> bool:
    """A constant, or a row number, says nothing."""
    hashes = table.column(reading).entry_hashes
    hashes = hashes[hashes != 0]
    return 1 < len(distinct(hashes)) < len(hashes)


def _repeats_the_name(table: Table, field: str) -> bool:
    """A display name would count the name twice."""
    rows, values = _examples(table, field)
    names = [table.column(reading) for reading in (FIRST, MIDDLE, LAST)]
    repeats = sum(
        not set(value.split()).isdisjoint(" ".join(name for column in names for name in column.text(row)).split())
        for row, value in zip(rows, words(values), strict=True)
    )
    return repeats >= 0.7 * len(rows)
