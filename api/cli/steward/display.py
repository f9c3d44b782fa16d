"""How the steward's commands show things."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..files import printable
from ..running import console

if TYPE_CHECKING:
    from ....model.matching import Comparison, CriterionCheck
    from ....model.paging import Page
    from ....model.stewardship import Evaluation, Example, Match, Preview, Progress

Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
First = Annotated[int, typer.Option(help="How many to show.")]
After = Annotated[str | None, typer.Option(metavar="CURSOR", help="Go on from an earlier page.")]
Draft = Annotated[str | None, typer.Option("--rules", metavar="FILE", help="A draft or preset to use instead.")]
RecordId = Annotated[str, typer.Argument(help="A record's id, as source:sourceId.")]


def say(line: str = "") -> None:
    console.print(printable(line), soft_wrap=True)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(name, overflow="fold") for name in header), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text("" if cell is None else printable(str(cell))) for cell in row))
    console.print(table)


def show_extent(page: "Page[Any]") -> None:
    from ....model.paging import cursor_of

    more = f" Go on with --after {cursor_of(page.places[-1])}" if page.has_next_page and page.places else ""
    say(f"{len(page.nodes):,} of {page.total_count:,}.{more}")


@contextmanager
def progress_bar() -> Generator[Callable[["Progress"], None]]:
    import rich.progress

    with rich.progress.Progress(console=console, transient=True) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda step: bar.update(task, description=step.stage, completed=step.done, total=step.total)


def show_match(match: "Match", criteria: Sequence["CriterionCheck"] = ()) -> None:
    say(f"  {match.left_id} - {match.right_id}: {match.description}")
    _show_criteria(criteria)


def _show_criteria(criteria: Sequence["CriterionCheck"]) -> None:
    for check in criteria:
        weight = None if check.weight is None else f"{check.weight:+.1f} bits"
        detail = ", ".join(filter(None, (check.method, check.note, weight)))
        mark = "yes" if check.passed else "no "
        say(f"    {mark} {check.field}: {check.left or '(blank)'} / {check.right or '(blank)'} ({detail})")


def show_comparison(comparison: "Comparison") -> None:
    for rule in comparison.rules:
        say(f"  {rule.rule}: {'matches' if rule.passed else 'no match'}")
        _show_criteria(rule.criteria)
    for veto in comparison.vetoes:
        say(f"  Veto: {veto}")


def show_evaluation(scores: "Evaluation") -> None:
    say(f"Pairwise precision {scores.precision:.4f}, recall {scores.recall:.4f}, F1 {scores.f1:.4f}")


def _show_examples(title: str, examples: Sequence["Example"]) -> None:
    if examples:
        say(f"{title}:")
    for example in examples[:5]:
        say(f"  {example.size:,} records: " + " | ".join(", ".join(part[:5]) for part in example.parts[:5]))


def show_preview(preview: "Preview") -> None:
    say(f"Against version {preview.version}: {preview.merges:,} merges, {preview.splits:,} splits.")
    say(f"Merges that would share memories: {preview.shared_memories:,}")
    show_table(
        ("Source", "Records", "Profiles", "Consolidation"),
        (
            (
                rate.source or "(all)",
                f"{rate.records:,}",
                f"{rate.profiles_before:,} -> {rate.profiles_after:,}",
                f"{rate.rate_before:.1%} -> {rate.rate_after:.1%}",
            )
            for rate in (*preview.sources, preview.overall)
        ),
    )
    _show_examples("Largest profiles", preview.largest)
    _show_examples("Merges", preview.merge_examples)
    _show_examples("Splits", preview.split_examples)
    _show_examples("Memories that would be shared", preview.shared_memory_examples)
