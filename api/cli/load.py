"""`kithgraph import`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import files
from .engagements import DecimalMark, EngagementImport, OwnerSource, TypeName, counted
from .running import Space, console, run
from .steward.display import Yes, progress_bar, say, show_evaluation, show_preview
from .transcripts import NoWait, import_transcripts

if TYPE_CHECKING:
    from ...engine.engine import Engine
    from ...engine.files import RecordFile, Table
    from ...model.access import Caller
    from ...model.mapping import ReadOptions
    from ...model.rules import Ruleset

SHOWN = 5


def import_file(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, JSON Lines, Parquet or xlsx; gzipped too.")],
    source: Annotated[str | None, typer.Option(metavar="NAME", help="The system that the file comes from.")] = None,
    learn: Annotated[bool, typer.Option("--learn", help="Fit a probabilistic rule and publish it first.")] = False,
    rules: Annotated[str | None, typer.Option(metavar="FILE", help="Publish this ruleset or preset first.")] = None,
    snapshot: Annotated[bool, typer.Option("--snapshot", help="Delete the source's records not in the file.")] = False,
    truth: Annotated[str | None, typer.Option(metavar="COLUMN", help="Hide this column, and score by it.")] = None,
    kind: Annotated[str | None, typer.Option(metavar="customer|employee", help="Who the people are.")] = None,
    agent: Annotated[str | None, typer.Option(help="For a transcript: the agent that held the chats.")] = None,
    no_wait: NoWait = False,
    engagement: TypeName = None,
    owner_source: OwnerSource = None,
    decimal: DecimalMark = None,
    ignore: files.Ignore = None,
    roles: files.Roles = None,
    dates: files.Dates = None,
    encoding: files.Encoding = None,
    separator: files.Separator = None,
    sheet: files.Sheet = None,
    time_zone: files.TimeZone = None,
    rejects: files.RejectsPath = None,
    yes: Yes = False,
    space: Space = "default",
) -> None:
    """Load and resolve a file of people, or load one of messages or of engagements. Running it again is safe."""
    from ...engine.batch import load_rules
    from ...engine.files import check_apart, check_writable, is_transcript, read_table
    from ...model.errors import InvalidInput

    rejects = rejects or Path(f"{path.name.partition('.')[0]}.rejects.csv")
    check_writable(rejects)
    check_apart(path, rejects)
    hidden = [*(ignore or ()), *filter(None, [truth])]
    options = files.read_options(hidden, roles, dates, encoding, separator, sheet, time_zone, kind)
    table = read_table(path, options)
    if engagement is not None:
        if source is None or learn or rules or truth or agent:
            remedy = "Name its system with --source, and leave out --learn, --rules, --truth and --agent."
            raise InvalidInput("This is a file of engagements.", remedy)
        return run(
            space,
            EngagementImport(table, options, engagement, source, owner_source, decimal, rejects, snapshot, yes).run,
        )
    if owner_source or decimal:
        raise InvalidInput("--owner-source and --decimal are for engagements.", "Name their type with --engagement.")
    if is_transcript(table):
        if learn or rules or snapshot or truth:
            raise InvalidInput("This is a file of messages.", "Leave out --learn, --rules, --snapshot and --truth.")
        return import_transcripts(
            table, options, source=source, agent=agent, space=space, rejects_path=rejects, no_wait=no_wait
        )
    if source is None or agent:
        raise InvalidInput("This is a file of people.", "Name its system with --source, and leave out --agent.")
    draft = load_rules(rules) if rules else None
    return run(space, RecordImport(table, options, source, rejects, draft, learn, snapshot, truth, yes).run)


@dataclass(frozen=True)
class RecordImport:
    table: "Table"
    options: "ReadOptions"
    source: str
    rejects: Path
    rules: "Ruleset | None"
    learn: bool
    snapshot: bool
    truth: str | None
    yes: bool

    async def run(self, engine: "Engine", caller: "Caller") -> None:
        """Every question is asked before the first write."""
        from ...model.errors import InvalidInput

        importing = engine.identity.importing
        file = await importing.read(caller, self.table, self.source, self.options)
        files.show_columns(console, file)
        files.report_rejects(console, file.rejects, self.rejects)
        if file.frame.is_empty() and file.rejects.height:
            raise InvalidInput("Every row was rejected.", "Correct the file, or the roles of its columns.")
        absent = await importing.absent(caller, self.source, file) if self.snapshot else []
        if absent:
            say(f"Not in the file, and to be deleted: {len(absent):,} records, such as {', '.join(absent[:SHOWN])}.")
            self._confirm("Delete them? Their memory is kept.")
        rules = await self._new_rules(engine, caller, file)

        with progress_bar() as report:
            if rules:
                note = f"For an import from {self.source}"
                published = await engine.identity.publishing.publish(caller, rules, note, report=report)
                say(f"Published the rules as version {published.ruleset.version}.")
            tally = await importing.load(caller, self.source, file, report)
            deleted = await importing.remove(caller, absent, report)
        say(counted("Records", tally, deleted if self.snapshot else None))
        if tally.merges or tally.splits:
            say(f"Earlier profiles: {tally.merges:,} merges, {tally.splits:,} splits")
        await self._summarise(engine, caller, file)

    def _confirm(self, question: str) -> None:
        if not self.yes:
            typer.confirm(f"{question} (--yes skips this question)", abort=True)

    async def _new_rules(self, engine: "Engine", caller: "Caller", file: "RecordFile") -> "Ruleset | None":
        identity, rules = engine.identity, self.rules
        if self.learn and file.frame.height:
            with console.status("Learning"):
                rules = await identity.drafts.learn(caller, rules, arriving=file.frame)
            if not rules.learnt:
                say("There is too little to learn from, so only the fixed rules are used.")
        if rules is None or identity.rulesets.dump(rules) == (await identity.rulesets.current(caller)).yaml:
            return None
        preview = await identity.drafts.preview(caller, rules)
        if preview.merges or preview.splits:
            show_preview(preview)
            self._confirm("The new rules change these stored profiles. Publish them?")
        return rules

    async def _summarise(self, engine: "Engine", caller: "Caller", file: "RecordFile") -> None:
        from ...engine.identity.drafts import score
        from ...model.stewardship import Consolidation

        profiles = await engine.identity.importing.profile_ids(caller, self.source, file)
        rate = Consolidation(self.source, len(profiles), len(profiles), count := len(set(profiles))).rate_after
        say(f"{len(profiles):,} records, {count:,} profiles, {rate:.1%} consolidation.")
        if overused := await engine.identity.review.overused(caller):
            say(f"Overused values, which link nobody: {len(overused):,}. `kithgraph values` lists them.")
        if self.truth:
            # A rejected row is linked to nobody, and that counts against recall.
            places: list[int | None] = file.places.to_list()
            found = [row if place is None else profiles[place] for row, place in enumerate(places)]
            show_evaluation(score(found, self.table.text(self.table.find(self.truth)).to_list()))
