"""`kithgraph resolve`."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import files
from .running import console

if TYPE_CHECKING:
    from ...engine.batch import Resolved

SHOWN = 5


def resolve(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, JSON Lines, Parquet or xlsx; gzipped too.")],
    out: Annotated[Path, typer.Option(help="Where to write the rows, in the format that the extension names.")],
    learn: Annotated[bool, typer.Option("--learn", help="Also fit a probabilistic rule to this file.")] = False,
    rules: Annotated[str, typer.Option(metavar="FILE", help="A ruleset file, or a preset's name.")] = "default",
    save_rules: Annotated[Path | None, typer.Option(help="Write the rules used, the learnt one included.")] = None,
    truth: Annotated[str | None, typer.Option(metavar="COLUMN", help="Hide this column, and score by it.")] = None,
    source: Annotated[str, typer.Option(help="The source's name, for rules that mention one.")] = "file",
    ignore: files.Ignore = None,
    roles: files.Roles = None,
    dates: files.Dates = None,
    encoding: files.Encoding = None,
    separator: files.Separator = None,
    sheet: files.Sheet = None,
    time_zone: files.TimeZone = None,
    rejects: files.RejectsPath = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")] = None,
    scratch: Annotated[
        Path | None, typer.Option(help="A folder that all workers share. By default, the one that --out is in.")
    ] = None,
    partition_size: Annotated[int, typer.Option(ge=100, help="Records in each part, on a cluster.")] = 100_000,
) -> None:
    """Find who is who in a file, and write its rows with a unified_id. Needs no database."""
    from ...engine import batch
    from ...engine.files import check_apart, check_folder, check_writable, write_table

    check_writable(out)
    rejects = rejects or out.with_name(f"{out.stem}.rejects.csv")
    check_writable(rejects)
    check_apart(path, out, rejects, *filter(None, [save_rules]))
    check_folder(save_rules or out)
    ruleset = batch.load_rules(rules)
    options = files.read_options(ignore, roles, dates, encoding, separator, sheet, time_zone)
    if scheduler is None:
        file, labels = batch.read_labelled(path, source, options, truth)
        files.show_columns(console, file)
        files.report_rejects(console, file.rejects, rejects)
        with console.status(f"Resolving {file.frame.height:,} records"):
            resolved = batch.resolve_file(file, ruleset, learn, labels)
            write_table(resolved.rows, out)
    else:
        from ...engine.distributed import Job, open_cluster

        with (
            console.status("Connecting") as status,
            open_cluster(scheduler, scratch or out.parent, status.update) as (cluster, folder),
        ):
            job = Job(cluster, folder, path, source, options, truth, partition_size)
            files.show_columns(console, job.file)
            files.report_reasons(console, job.file.reasons, job.file.rejects, rejects)
            resolved = job.resolve(ruleset, learn)
            status.update("Writing")
            write_table(resolved.rows, out)
    lines = _summary(resolved)
    if learn and not resolved.ruleset.learnt:
        lines.append("The file has too little to learn from, so only the fixed rules were used.")
    for line in [*lines, f"Wrote {resolved.height:,} rows to {out}"]:
        console.print(files.printable(line), soft_wrap=True)
    if save_rules:
        batch.save_rules(resolved.ruleset, save_rules)
        console.print(f"Wrote the rules to {save_rules}", soft_wrap=True)


def _summary(resolved: "Resolved") -> list[str]:
    consolidation = 1 - resolved.profiles / resolved.records if resolved.records else 0
    lines = [
        f"{resolved.records:,} records, {resolved.profiles:,} profiles, {consolidation:.1%} consolidation."
        f" The largest profile holds {resolved.largest:,}."
    ]
    for title, counts in (
        ("Overused values, which link nobody", resolved.overused),
        ("Junk values, ignored", resolved.junk),
        ("Matches refused, by reason", resolved.refusals),
    ):
        if counts:
            lines.append(f"{title}:")
            lines += [f"{count:>9,}  {name}" for name, count in islice(counts.items(), SHOWN)]
            lines += [f"{'':>9}  and {len(counts) - SHOWN:,} more"] if len(counts) > SHOWN else []
    if scores := resolved.scores:
        lines.append(f"Pairwise precision {scores.precision:.4f}, recall {scores.recall:.4f}, F1 {scores.f1:.4f}")
    return lines
