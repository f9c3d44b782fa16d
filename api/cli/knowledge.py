"""`kithgraph knowledge`."""

import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .running import Space, console, run

if TYPE_CHECKING:
    from pydantic import JsonValue

    from ...engine.engine import Engine
    from ...model.access import Caller

knowledge = typer.Typer(help="Load and search knowledge.", no_args_is_help=True, rich_markup_mode=None)

Collection = Annotated[str, typer.Option(help="The collection's name.")]
DEFAULT_COLLECTION = "default"

_OUTCOMES = {"CURRENT": "indexed", "INDEXING": "queued", "AWAITING_APPROVAL": "awaiting approval", "FAILED": "failed"}


def _say(text: str) -> None:
    """A document must not be able to steer the terminal."""
    console.print(re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", " ", text), soft_wrap=True)


def _metadata(pairs: list[str]) -> "dict[str, JsonValue]":
    if not all(pair.partition("=")[0] and "=" in pair for pair in pairs):
        raise typer.BadParameter("write it as NAME=VALUE", param_hint="--metadata")
    return {name: value for name, _, value in (pair.partition("=") for pair in pairs)}


@knowledge.command()
def add(
    paths: Annotated[list[Path], typer.Argument(help="Markdown, HTML, text and PDF files, or folders of them.")],
    collection: Annotated[str, typer.Option(help="It is created if there is none.")] = DEFAULT_COLLECTION,
    metadata: Annotated[list[str] | None, typer.Option(help="NAME=VALUE for every file. Can be repeated.")] = None,
    base_url: Annotated[str | None, typer.Option(help="Citations link to this, followed by the id.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Remove the folders' documents that have no file.")] = False,
    space: Space = "default",
) -> None:
    """Index files. Run it again to take in what has changed."""
    from rich.progress import Progress

    from ...engine.knowledge.files import FORMATS, list_files
    from ...model.errors import InvalidInput

    listing, shared, counts = list_files(paths), _metadata(metadata or []), Counter[str]()
    if not listing.files:
        raise InvalidInput("There are no documents there.", f"Name files that end in {', '.join(FORMATS)}.")

    async def load(engine: "Engine", caller: "Caller") -> None:
        await engine.knowledge.collections.save(caller, collection, {})
        with Progress(console=console, transient=True) as progress:
            task = progress.add_task("Indexing (safe to interrupt)", total=len(listing.files))
            async for outcome in engine.knowledge.loading.add(caller, collection, listing, shared, base_url):
                if isinstance(outcome, InvalidInput):
                    _say(str(outcome))
                    counts["refused"] += 1
                else:
                    counts[_OUTCOMES[outcome.state] if outcome.changed else "unchanged"] += 1
                progress.advance(task)
        if prune:
            counts["removed"] = await engine.knowledge.loading.prune(caller, collection, listing)

    run(space, load)
    counts["skipped for their format"] = len(listing.skipped)
    _say(f"Documents in {collection}: {', '.join(f'{count:,} {what}' for what, count in counts.items() if count)}")
    if counts["refused"] or counts["failed"]:
        raise typer.Exit(1)


@knowledge.command()
def preview(file: Annotated[Path, typer.Argument(help="A Markdown, HTML, text or PDF file.")]) -> None:
    """Show the passages that a file would be cut into. Needs no database."""
    from ...engine.knowledge.analysis import read_alone
    from ...engine.knowledge.files import submission

    for chunk in read_alone(submission(file.name, file, {}, None))[1]:
        place = " > ".join((*([f"page {chunk.page}"] if chunk.page else []), *chunk.headings))
        _say(f"[{place}]\n{chunk.text}\n")


@knowledge.command()
def remove(
    ids: Annotated[list[str], typer.Argument(help="Documents' ids, as `list` shows them.")],
    collection: Collection = DEFAULT_COLLECTION,
    space: Space = "default",
) -> None:
    """Remove documents, or ask to where the collection requires approval."""
    distinct = [*dict.fromkeys(ids)]
    removed = run(space, lambda engine, caller: engine.knowledge.loading.remove(caller, collection, distinct))
    _say(f"Documents removed, or awaiting approval of that: {removed:,} of {len(distinct):,}")
    if removed < len(distinct):
        raise typer.Exit(1)


@knowledge.command("list")
def list_documents(collection: Collection = DEFAULT_COLLECTION, space: Space = "default") -> None:
    """List a collection's documents."""

    async def show(engine: "Engine", caller: "Caller") -> None:
        async for each in engine.knowledge.loading.everything(caller, collection):
            live = each.live and f"{each.live.chunk_count:,} passages, updated {each.live.updated_at.date()}"
            _say(f"{each.id}: {', '.join(filter(None, (_OUTCOMES[each.state], live, 'stale' * each.stale)))}")

    run(space, show)


@knowledge.command()
def search(
    query: Annotated[str, typer.Argument(help="A question, or some words.")],
    collection: Annotated[list[str] | None, typer.Option(help="By default, all. Can be repeated.")] = None,
    limit: Annotated[int, typer.Option(help="How many passages.")] = 5,
    min_score: Annotated[float | None, typer.Option(help="The least relevance, from 0 to 1.")] = None,
    space: Space = "default",
) -> None:
    """Find the passages that answer a question."""
    from ...model.base import parse
    from ...model.knowledge import KnowledgeQuery

    named = [{"name": name} for name in collection] if collection else None
    asked = parse(KnowledgeQuery, {"query": query, "collections": named, "limit": limit, "min_score": min_score})
    hits = run(space, lambda engine, caller: engine.knowledge.search(caller, asked)).hits
    for hit in hits:
        _say(f"{hit.score:.2f} {hit.citation.label} ({hit.citation.document_id}{', stale' * hit.stale})\n{hit.text}\n")
    if not hits:
        _say("No results.")
