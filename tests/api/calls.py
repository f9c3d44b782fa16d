"""A call to each root field of the schema, aimed at one person."""

from importlib import import_module
from pathlib import Path

from graphql import build_client_schema, get_introspection_query, get_named_type, is_leaf_type, is_required_argument

from tests.api.rules.terms import OWNER, SECRET
from tests.people import close, insights, register, remember, upsert, user

# Each may have RULES and ROUTES, and `plant(api)`, which stores SECRET on the person and may return more ids.
AREAS = [import_module(f"tests.api.rules.{path.stem}") for path in sorted(Path(__file__).parent.glob("rules/*.py"))]
RULES = {name: rule for area in AREAS for name, rule in getattr(area, "RULES", {}).items()}
# Last, as it ends the person and their tokens.
RULES["erase"] = RULES.pop("erase")
ROUTES = {path: rule for area in AREAS for path, rule in getattr(area, "ROUTES", {}).items()}


def schema_of(api):
    return build_client_schema(api.post(get_introspection_query())["data"])


def plant(api):
    """Makes the person whom every call aims at, and gives the ids that kithgraph chose."""
    register(api)
    upsert(api, "web:1", SECRET, SECRET, f"{SECRET}@example.com")
    unified = upsert(api, "crm:1", SECRET, SECRET, f"{SECRET}@example.com")
    close(api, remember(api, "crm:1", f"I want to book a trip to see a {SECRET}."))
    remember(api, "crm:1", user(f"I love {SECRET}s.", id="m"), conversation="c", session="s")
    context = api(f"{{ context({OWNER}) {{ id }} }}")["id"]
    ids = {"UNIFIED": unified, "INSIGHT": insights(api, "crm:1", "PREFERENCE")[0]["id"], "CONTEXT": context}
    for area in AREAS:
        ids |= (hasattr(area, "plant") and area.plant(api)) or {}
    return ids


def selection(type, depth):
    """Every field that can be had without an argument, down to a depth."""
    if is_leaf_type(type := get_named_type(type)):
        return ""
    fields = [
        f"{name} {selection(field.type, depth - 1)}"
        for name, field in type.fields.items()
        if not any(map(is_required_argument, field.args.values()))
        and name not in ("edges", "pageInfo")
        and depth > (0 if is_leaf_type(get_named_type(field.type)) else 1)
    ]
    return f"{{ __typename {' '.join(fields)} }}"


def calls(schema, ids, depth):
    for name, (arguments, roles) in RULES.items():
        root = schema.query_type if name in schema.query_type.fields else schema.mutation_type
        for placeholder, id in ids.items():
            arguments = arguments.replace(f'"{placeholder}"', f'"{id}"')
        asked = f"{name}{arguments and f'({arguments})'} {selection(root.fields[name].type, depth)}"
        yield name, f"{root.name.lower()} {{ {asked} }}", roles
