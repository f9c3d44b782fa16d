"""Seeded awkward input. Any refusal will do, as long as it is one of kithgraph's own."""

import gzip
import io
import json
import random
import zipfile
from contextlib import suppress

import httpx
import polars as pl
import pytest
import yaml
from graphql import (
    build_client_schema,
    get_introspection_query,
    get_named_type,
    get_nullable_type,
    is_enum_type,
    is_input_object_type,
    is_leaf_type,
    is_list_type,
    is_non_null_type,
    is_object_type,
    is_required_argument,
)

from kithgraph.engine.files import is_transcript, read_records, read_table, read_transcripts
from kithgraph.model.errors import KithgraphError
from kithgraph.model.records import Record
from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import PRESETS, dump_ruleset, parse_ruleset, preset
from tests.people import register, remember, upsert

SEED = 1
ROUNDS = 6

TEXTS = [
    "",
    " ",
    "\0",
    "\x1f",
    "a\nb",
    ":",
    "a:",
    ":b",
    "unified:x",
    "`'\"\\",
    "{x} {{ %s $y",
    "(a/b [*",
    "\u202e\U0001f600",
]
TEXTS += [
    "İß",
    "-1",
    "1e999",
    "NaN",
    "9" * 30,
    "null",
    "=1+1",
    "é" * 256,
    "\U0001f600" * 2000,
    "a " * 5000,
    "attributes.",
]
NUMBERS = [0, -1, 1, 2**31 - 1, -(2**31)]
REALS = [*NUMBERS, 1e-320, 1e18, 1e308, -1e308]
TIMES = ["0001-01-01T00:00:00Z", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59Z", "2024-01-01T00:00:00"]
DOCUMENTS = [*TEXTS, *REALS, 2**63, True, [], [None, [{}]], {}, {"": None}, {"a": {"b": [2**63]}}, {"\0": "\0"}]
AWKWARD = {"Int": NUMBERS, "Float": REALS, "DateTime": TIMES, "Date": ["0001-01-01", "9999-12-31"], "JSON": DOCUMENTS}
ORDINARY = {"Int": [1, 50], "Float": [0.5, 30], "DateTime": ["2024-05-01T10:00:00Z"], "Date": ["1990-02-01"]}
ORDINARY |= {"JSON": [{"plan": "gold"}], "Boolean": [False, True]}
RULES = "rules: [{name: mail, criteria: [{field: emails}]}]"


class Inputs:
    """Mostly values that name something real, so that the few awkward ones get past the first checks."""

    def __init__(self, api):
        self.chance = random.Random(SEED)
        register(api)
        people = ["crm:1", "web:2", "crm:3", upsert(api, "crm:1")]
        upsert(api, "web:2"), upsert(api, "crm:3", "Bob", "Marsh", "bob@example.org")
        remember(api, "crm:1", "I prefer quiet hotels.", conversation="talk", session="first")
        insights = api('{ unifiedIndividual(id: "crm:1") { insights { nodes { id } } } }')["insights"]["nodes"]
        self.real = {
            "agent": ["helper"],
            "conversation": ["talk"],
            "session": ["first"],
            "store": ["default"],
            "source": ["crm", "web"],
            "email": ["ada@example.com"],
            "phone": ["+14157351043"],
            "field": ["emails", "firstName"],
            "rules": [RULES],
            "after": [None],
            **dict.fromkeys(["owner", "individual", "other"], people[:3]),
            "id": [*people, "talk", insights[0]["id"]],
            "": ["I love tea", "helper", "AgenticIndividual"],
        }

    def arguments(self, declared, share=0.4):
        """An input can hold itself, so each level takes fewer of its optional fields."""
        chosen = (name for name, it in declared.items() if is_non_null_type(it.type) or self.chance.random() < share)
        return {name: self.value(name, declared[name].type, share) for name in chosen}

    def value(self, name, type, share):
        pick, awkward = self.chance.choice, self.chance.random() < 0.15
        if awkward and not is_non_null_type(type) and self.chance.random() < 0.3:
            return None
        type = get_nullable_type(type)
        if is_list_type(type):
            return [self.value(name, type.of_type, share) for _ in range(pick([0, 4]) if awkward else 1)]
        if is_input_object_type(type):
            return self.arguments(type.fields, share * 0.7)
        if is_enum_type(type):
            return pick(list(type.values))
        if awkward and type.name != "Boolean":
            return pick(AWKWARD.get(type.name, TEXTS))
        real = next(values for part, values in self.real.items() if part in name.lower())
        return pick(ORDINARY.get(type.name, real))

    def selection(self, name, field, variables, depth):
        given = []
        for argument, value in self.arguments(field.args).items():
            given.append(f"{argument}: $v{len(variables)}")
            variables[f"v{len(variables)}"] = (field.args[argument].type, value)
        text, type = f"{name}({', '.join(given)})" if given else name, get_named_type(field.type)
        if not is_object_type(type):
            return text if is_leaf_type(type) else f"{text} {{ __typename }}"
        inside = [
            self.selection(inner, it, variables, depth - 1)
            for inner, it in type.fields.items()
            if is_leaf_type(get_named_type(it.type)) or (depth and self.chance.random() < 0.4)
        ]
        return f"{text} {{ __typename {' '.join(inside)} }}"

    def request(self, operation, name, field):
        variables = {}
        selection = self.selection(name, field, variables, 2)
        declared = ", ".join(f"${variable}: {type}" for variable, (type, _) in variables.items())
        query = f"{operation}{f'({declared})' if declared else ''} {{ {selection} }}"
        return {"query": query, "variables": {variable: value for variable, (_, value) in variables.items()}}


def test_no_query_or_mutation_fails_unexpectedly(server, api):
    schema, inputs = build_client_schema(api.post(get_introspection_query())["data"]), Inputs(api)
    roots = {"query": schema.query_type, "mutation": schema.mutation_type}
    fields = [(operation, *each) for operation, root in roots.items() for each in root.fields.items()]
    # What removes things comes last, so that the rest has something to work on.
    fields.sort(key=lambda each: each[1].startswith(("close", "delete", "erase", "forget", "handOff")))
    faults, answered = {}, set()
    with httpx.Client(base_url=server.url, timeout=60) as client:
        for operation, name, field in fields:
            key = server.admin_key if name.endswith("DataSpace") else api.key
            for _ in range(ROUNDS if any(map(is_required_argument, field.args.values())) else ROUNDS // 2):
                request = inputs.request(operation, name, field)
                response = client.post("/graphql", json=request, headers={"Authorization": f"Bearer {key}"})
                if response.status_code != 200 or '"code":"INTERNAL"' in response.text:
                    faults[f"{name} {response.headers['x-request-id']}"] = request
                elif "errors" not in response.json():
                    answered.add(name)
    assert not faults, json.dumps(faults)
    assert len(answered) > len(fields) * 0.7


def scrambled(chance, content):
    """Some bytes changed, dropped, repeated or put in."""
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(content) + 1)
        end = start + chance.choice([0, 1, 1, 5, 40])
        marks = [b"", chance.randbytes(1), content[start:end] * 2, *(bytes([mark]) for mark in b'",\n\r[]{}:&*!-')]
        content[start:end] = chance.choice([*marks, chance.choice(TEXTS).encode(), b"!!int ", b"!!binary "])
    return bytes(content)


def reshaped(chance, data):
    """One value somewhere inside replaced."""
    if not (isinstance(data, dict | list) and data) or chance.random() < 0.1:
        return chance.choice([None, *DOCUMENTS, *TIMES])
    copy, place = data.copy(), chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
    copy[place] = reshaped(chance, data[place])
    return copy


def test_a_rule_file_is_refused_or_runs():
    chance, ran = random.Random(SEED), 0
    records = [
        Record(source="crm", source_id=id, first_name="Ada", last_name="Byrne", emails=["a@b.org"]) for id in "12"
    ]
    rulesets = [yaml.safe_load(dump_ruleset(preset(name))) for name in PRESETS]
    criterion = {"entityName": "ssot__Individual__dlm", "fieldName": "ssot__LastName__c", "matchMethodType": "exact"}
    rulesets.append({"matchRules": [{"label": "name", "criteria": [criterion]}]})
    texts = [json.dumps(reshaped(chance, chance.choice(rulesets))) for _ in range(ROUNDS * 40)]
    texts += [scrambled(chance, RULES.encode()).decode(errors="surrogateescape") for _ in range(ROUNDS * 100)]
    for text in texts:
        with suppress(KithgraphError):
            Matcher(parse_ruleset(text)).resolve(records)
            ran += 1
    assert 0 < ran < len(texts)


PEOPLE = [
    {"id": str(n), "name": name, "email": f"{n}@example.com", "dob": "1990-02-21", "updated_at": "2024-01-01T00:00:00Z"}
    for n, name in enumerate(["Ada Byrne", "Marsh, Bob", "Zoë O'Neil"])
]
MESSAGES = [
    {"user_id": "1", "conversation_id": "c", "role": role, "content": "Hello", "timestamp": "2024-01-01T00:00:00Z"}
    for role in ("user", "agent")
]


def awkward_file(chance, extension):
    rows = chance.choice([PEOPLE, MESSAGES])
    if "json" in extension:
        rows = reshaped(chance, rows)
        lines = rows if extension == "jsonl" and isinstance(rows, list) else [rows]
        content = "\n".join(map(json.dumps, lines)).encode()
    else:
        cells = [{name: chance.choice(TEXTS + TIMES + [it] * 200) for name, it in row.items()} for row in rows]
        write = {"xlsx": pl.DataFrame.write_excel, "parquet": pl.DataFrame.write_parquet}
        write.get(extension, pl.DataFrame.write_csv)(pl.DataFrame(cells), output := io.BytesIO())
        content = gzip.compress(output.getvalue(), mtime=0) if extension == "csv.gz" else output.getvalue()
    if chance.random() < 0.4:
        return content
    if extension != "xlsx":
        return scrambled(chance, content)
    # Inside the archive, or else its checksums would catch everything.
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(output := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, scrambled(chance, source.read(name)) if "sheet1" in name else source.read(name))
    return output.getvalue()


@pytest.mark.parametrize("extension", ["csv", "csv.gz", "json", "jsonl", "parquet", "xlsx"])
def test_a_file_is_refused_or_read(tmp_path, extension):
    chance, path, read = random.Random(SEED), tmp_path / f"file.{extension}", 0
    for _ in range(ROUNDS * 4):
        path.write_bytes(awkward_file(chance, extension))
        with suppress(KithgraphError):
            table = read_table(path)
            read += (read_transcripts(table) if is_transcript(table) else read_records(table, "crm")).frame.height
    assert read
