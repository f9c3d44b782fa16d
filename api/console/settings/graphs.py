"""Data graphs: the shapes of the documents that callers and agents read."""

import json

import yaml
from starlette.responses import Response

from ....model.base import parse
from ....model.data_graphs import DataGraph, Document
from ....model.errors import InvalidInput, LimitExceeded
from ..visit import Visit, action, page
from ..wording import href

MAX_CHARACTERS = 100_000
NEW = DataGraph.model_validate(
    {
        "name": "Welcome",
        "fields": ["firstName", "emails"],
        "related": [{"relation": "insights", "fields": ["type", "text"], "limit": 10}],
    }
)


def _ordered(shape: Document) -> Document:
    """What it is, then what it takes, and last what it holds."""
    inner = {"related": list(map(_ordered, shape["related"]))} if "related" in shape else {}
    return dict(sorted((shape | inner).items(), key=lambda item: {"fields": 1, "related": 2}.get(item[0], 0)))


def _graph(text: str) -> DataGraph:
    if len(text) > MAX_CHARACTERS:
        raise LimitExceeded(f"The text is longer than {MAX_CHARACTERS:,} characters.", "Shorten it.")
    try:
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, yaml.SafeLoader)):  # pyright: ignore[reportUnknownMemberType, reportUnknownVariableType, reportUnknownArgumentType]
            raise InvalidInput("The text uses a YAML alias.", "Write the plain value in its place.")
        # Through JSON, so that a date is the text that it would be over the API.
        return parse(DataGraph, json.loads(json.dumps(yaml.safe_load(text), default=str)))
    except (yaml.YAMLError, RecursionError, TypeError, ValueError) as error:
        raise InvalidInput(f"This is neither YAML nor JSON: {' '.join(str(error).split())}", "Correct it.") from None


async def graphs(visit: Visit) -> Response:
    found = sorted(await visit.engine.data_graphs.all(visit.caller), key=lambda each: each.built_in)
    chosen = None if visit.text("new") else next((it for it in found if it.name == visit.raw("name")), found[0])
    text = yaml.safe_dump(
        _ordered((chosen or NEW).as_sent), sort_keys=False, allow_unicode=True, default_flow_style=None, width=48
    )
    return visit.show("settings/graphs.html", graphs=found, graph=chosen, text=text)


async def save(visit: Visit) -> Response:
    saved = await visit.engine.data_graphs.save(visit.caller, _graph(visit.raw("yaml")))
    return visit.go(href("/settings/graphs", name=saved.name), f"Saved as version {saved.version}.")


async def delete(visit: Visit) -> Response:
    await visit.engine.data_graphs.delete(visit.caller, visit.raw("name"))
    return visit.go(href("/settings/graphs"), "The data graph is deleted.")


async def read(visit: Visit) -> Response:
    document = await visit.engine.data_graphs.read(visit.caller, visit.raw("name"), visit.text("id"))
    return visit.show("settings/document.html", text=document and json.dumps(document, indent=2, ensure_ascii=False))


routes = [
    page("/settings/graphs", graphs),
    action("/settings/graphs/save", save),
    action("/settings/graphs/delete", delete),
    action("/settings/graphs/read", read),
]
