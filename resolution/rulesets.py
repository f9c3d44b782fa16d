"""Rulesets to and from text."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from ..model.errors import InvalidRules
from ..model.rules import Ruleset
from . import data360

PRESETS = ("default", "salesforce")
MAX_CHARACTERS = 2_000_000
MAX_DEPTH = 20
_REMEDY = "Correct the ruleset; docs/rules.md describes it."


def default_ruleset() -> Ruleset:
    return preset("default")


@cache
def preset(name: str) -> Ruleset:
    if name not in PRESETS:
        raise InvalidRules(f"There is no preset called {name!r}.", f"Choose {' or '.join(PRESETS)}.")
    return parse_ruleset((Path(__file__).parent / "presets" / f"{name}.yaml").read_text("utf-8"))


def parse_ruleset(source: str | Mapping[str, Any]) -> Ruleset:
    """Takes YAML, JSON or the data itself, in our shape or in Data 360's."""
    data: Any = _load(source) if isinstance(source, str) else source
    try:
        if data360.recognises(data):
            data = data360.translate(data)
        return Ruleset.model_validate(data)
    except ValidationError as error:
        raise InvalidRules.of(error, _REMEDY) from None


def dump_ruleset(ruleset: Ruleset) -> str:
    data = ruleset.model_dump(mode="json", exclude_defaults=True)
    # The guards are written out, so that they are seen, and hold even if a later version has other defaults.
    data["guards"] = ruleset.guards.model_dump(mode="json") | {
        "vetoes": [veto.model_dump(mode="json", exclude_defaults=True) for veto in ruleset.guards.vetoes]
    }
    data = {name: data[name] for name in Ruleset.model_fields if name in data}
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)


class _Loader(yaml.SafeLoader):
    """Every scalar but null stays text until the model reads it, so NO is Norway and 007 keeps its zeros."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise yaml.YAMLError(f"a key is repeated in the mapping at line {node.start_mark.line + 1}")
        return mapping


_Loader.yaml_implicit_resolvers = {
    first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith(":null")]
    for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
}


def _load(text: str) -> Any:
    if len(text) > MAX_CHARACTERS:
        raise InvalidRules(f"The ruleset is longer than {MAX_CHARACTERS:,} characters.", "Shorten it.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        pass
    try:
        depth = 0
        for event in yaml.parse(text, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
                raise InvalidRules("The ruleset uses a YAML alias or tag.", "Write the plain value in its place.")
            if depth > MAX_DEPTH:
                raise InvalidRules(f"The ruleset is nested more than {MAX_DEPTH} deep.", _REMEDY)
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        raise InvalidRules(f"The ruleset is neither YAML nor JSON: {' '.join(str(error).split())}.", _REMEDY) from None
