"""`kithgraph rules`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..running import Space, run
from .display import Draft, Yes, progress_bar, say, show_preview, show_table

if TYPE_CHECKING:
    from ....engine.engine import Engine
    from ....model.access import Caller
    from ....model.rules import Ruleset
    from ....model.stewardship import Publication

rules = typer.Typer(help="Read, try, learn and publish match rules.", no_args_is_help=True)

RulesFile = Annotated[str, typer.Argument(metavar="FILE", help="A ruleset file, or a preset's name.")]


def read_rules(name: str) -> "Ruleset":
    from ....engine.batch import load_rules

    return load_rules(name)


def read_draft(name: str | None) -> "Ruleset | None":
    return None if name is None else read_rules(name)


def _show_publication(done: "Publication") -> None:
    say(f"Published version {done.ruleset.version}: {done.merges:,} merges, {done.splits:,} splits.")


@rules.command()
def show(
    version: Annotated[int | None, typer.Argument(ge=1, le=2**31, help="The published one by default.")] = None,
    space: Space = "default",
) -> None:
    """Print a version's YAML."""

    async def find(engine: "Engine", caller: "Caller"):
        rulesets = engine.identity.rulesets
        return await (rulesets.current(caller) if version is None else rulesets.version(caller, version))

    if (found := run(space, find)) is None:
        raise typer.BadParameter("there is no such version; `kithgraph rules versions` lists them")
    print(found.yaml, end="")


@rules.command()
def versions(space: Space = "default") -> None:
    """List the published versions."""
    found = run(space, lambda engine, caller: engine.identity.rulesets.versions(caller))
    rows = ((each.version, f"{each.published_at:%Y-%m-%d %H:%M}", each.author, each.note) for each in found)
    show_table(("Version", "Published (UTC)", "By", "Note"), rows)


@rules.command()
def schema() -> None:
    """Print the JSON Schema of a ruleset."""
    import json

    from ....model.rules import Ruleset

    print(json.dumps(Ruleset.model_json_schema(), indent=2))


@rules.command()
def presets(name: Annotated[str | None, typer.Argument(help="Print this one's YAML.")] = None) -> None:
    """List the built-in rulesets, or print one."""
    from ....engine.identity.rulesets import Rulesets

    found = Rulesets.presets()
    if name is not None and name not in found:
        raise typer.BadParameter(f"choose {' or '.join(found)}")
    print(found[name].rstrip() if name else "\n".join(found))


@rules.command()
def preview(file: RulesFile, space: Space = "default") -> None:
    """Show what publishing would change. Writes nothing."""
    draft = read_rules(file)
    with progress_bar() as report:
        found = run(space, lambda engine, caller: engine.identity.drafts.preview(caller, draft, report))
    show_preview(found)


@rules.command()
def publish(
    file: RulesFile,
    note: Annotated[str | None, typer.Option(help="Why, for the list of versions.")] = None,
    yes: Yes = False,
    space: Space = "default",
) -> None:
    """Preview a ruleset, and then resolve every record under it."""
    draft = read_rules(file)

    async def work(engine: "Engine", caller: "Caller") -> "Publication":
        previewed = None
        if not yes:
            with progress_bar() as report:
                found = await engine.identity.drafts.preview(caller, draft, report)
            show_preview(found)
            typer.confirm("Publish? (--yes skips the preview and this question)", abort=True)
            previewed = found.version
        with progress_bar() as report:
            return await engine.identity.publishing.publish(caller, draft, note, previewed, report)

    _show_publication(run(space, work))


@rules.command()
def rollback(
    version: Annotated[int | None, typer.Argument(ge=1, le=2**31, help="The one before by default.")] = None,
    space: Space = "default",
) -> None:
    """Publish an older version's rules again."""
    with progress_bar() as report:
        done = run(space, lambda engine, caller: engine.identity.publishing.roll_back(caller, version, report))
    _show_publication(done)


@rules.command()
def learn(
    out: Annotated[Path, typer.Option(help="Where to write the draft.")],
    base: Draft = None,
    ignore: Annotated[list[str] | None, typer.Option(metavar="ATTRIBUTE", help="Do not learn from this.")] = None,
    space: Space = "default",
) -> None:
    """Fit a rule to the stored records and decisions, and write a draft to preview and publish."""
    from ....engine.batch import save_rules
    from ....engine.files import check_folder

    check_folder(out)
    draft = read_draft(base)
    with progress_bar() as report:
        learnt = run(
            space, lambda engine, caller: engine.identity.drafts.learn(caller, draft, ignore or (), None, report)
        )
    save_rules(learnt, out)
    say(f"Wrote {out}." if learnt.learnt else f"There is too little to learn from; {out} has the fixed rules only.")
