"""From a file of records to the same rows with unified ids, without a database."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from ..model.errors import InvalidInput, InvalidRules
from ..model.mapping import ReadOptions
from ..model.records import UNIFIED_PREFIX
from ..model.rules import Ruleset
from ..resolution.evaluation import Scores, pairwise
from ..resolution.learning import learn
from ..resolution.matcher import Matcher, describe_key
from ..resolution.rulesets import PRESETS, dump_ruleset, parse_ruleset, preset
from .files import RecordFile, Table, read_records, read_table
from .files.export import Rows, replacing
from .files.ids import digests

HOUSEHOLD_PREFIX = "household:"


@dataclass(frozen=True)
class Resolved:
    # The file's rows, with `unified_id` and, given a household rule, `unified_household_id`.
    rows: Rows
    height: int
    ruleset: Ruleset
    records: int
    profiles: int
    largest: int
    # Each of these counts runs from the commonest down.
    overused: dict[str, int]
    junk: dict[str, int]
    refusals: dict[str, int]
    scores: Scores | None


def load_rules(name: str) -> Ruleset:
    """A preset, or else a file."""
    if name in PRESETS:
        return preset(name)
    try:
        return parse_ruleset(Path(name).read_text("utf-8-sig"))
    except (OSError, UnicodeError) as error:
        cause = f"Cannot read the rules in {name}: {getattr(error, 'strerror', error)}."
        raise InvalidRules(cause, f"Give a UTF-8 file, or a preset: {' or '.join(PRESETS)}.") from None


def save_rules(ruleset: Ruleset, path: Path) -> None:
    with replacing(path) as stream:
        stream.write(dump_ruleset(ruleset).encode())


def read_labelled(
    path: Path, source: str, options: ReadOptions, truth: str | None
) -> tuple[RecordFile, pl.Series | None]:
    table = read_table(path, options)
    blind, options = without_truth(table, options, truth)
    file = replace(read_records(blind, source, options), rows=table.rows)
    return file, None if truth is None else table.text(table.find(truth))


def without_truth(table: Table, options: ReadOptions, truth: str | None) -> tuple[Table, ReadOptions]:
    """The truth column is taken out before reading, so that it cannot even tell equal rows apart."""
    if truth is None:
        return table, options
    truth = table.find(truth)
    blind = table.cells.clone()
    blind.drop_in_place(truth)
    options = options.model_copy(update={"ignore": tuple(name for name in options.ignore if table.find(name) != truth)})
    return replace(table, cells=blind), options


def check_usable(records: int, rejects: int) -> None:
    if rejects and not records:
        raise InvalidInput("Every row was rejected.", "Correct the file, or the roles of its columns.")


def resolve_file(
    file: RecordFile, ruleset: Ruleset, learning: bool = False, truth: pl.Series | None = None
) -> Resolved:
    frame = file.frame
    check_usable(frame.height, file.rejects.height)
    if learning and frame.height:
        ruleset = learn(frame, ruleset)
    matcher = Matcher(ruleset)
    resolution = matcher.resolve(frame)
    labels = pl.Series(resolution.labels)
    added = unified_ids(frame, labels, matcher.households(frame, resolution) if ruleset.household else None)
    sizes = labels.unique_counts()
    return Resolved(
        rows=file.rows.with_columns(ids.gather(file.places) for ids in added),
        height=file.rows.height,
        ruleset=ruleset,
        records=frame.height,
        profiles=len(sizes),
        largest=max(sizes.top_k(1), default=0),
        overused=describe_overused(resolution.overused),
        junk=resolution.junk if frame.height else {},
        refusals=resolution.refusals,
        scores=None if truth is None else _scores(labels.gather(file.places), truth),
    )


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def describe_overused(keys: Mapping[str, int]) -> dict[str, int]:
    return {describe_key(key): count for key, count in commonest_first(keys).items()}


def unified_ids(records: pl.DataFrame, labels: pl.Series, households: list[list[int]] | None) -> pl.DataFrame:
    """The columns that resolving adds, for each record."""
    unified = UNIFIED_PREFIX + _smallest(records["source_id"], labels)
    homes = {} if households is None else {"unified_household_id": _household_ids(households, labels, unified)}
    return pl.DataFrame({"unified_id": unified, **homes})


def _smallest(ids: pl.Series, labels: pl.Series) -> pl.Series:
    return pl.DataFrame({"id": ids, "label": labels}).select(pl.col("id").min().over("label")).to_series()


def _household_ids(households: list[list[int]], labels: pl.Series, unified: pl.Series) -> pl.Series:
    """A household is named for its members. Someone with two homes lists both, and someone alone has their own."""
    label = pl.col("label")
    homes = pl.DataFrame({"label": households}, {"label": pl.List(pl.Int64)}).with_row_index("home").explode("label")
    homes = homes.with_columns(member=unified.gather(homes["label"]))
    alone = pl.DataFrame({"label": labels, "member": unified}).unique("label").join(homes, on="label", how="anti")
    shared = homes.select(label, pl.col("member").sort().str.join(" ").over("home"))
    members = pl.concat([shared, alone.cast(shared.schema)])
    named = members.with_columns(id=HOUSEHOLD_PREFIX + digests([members["member"]]))
    listed = named.group_by(label).agg(pl.col("id").sort().str.join(" "))
    return labels.replace_strict(listed["label"], listed["id"], return_dtype=pl.String)


def _scores(labels: pl.Series, truth: pl.Series) -> Scores:
    # A rejected row is linked to nobody, and that counts against recall.
    return pairwise(labels.fill_null(-1 - pl.int_range(len(labels), eager=True)).to_list(), truth.to_list())
