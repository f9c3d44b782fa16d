"""Describes operations in OpenAPI 3.1, from the models that check their requests and build their answers."""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from .operations import Operation
from .statuses import REFUSALS

Json = dict[str, Any]


def _models(operation: Operation) -> dict[str, type[BaseModel]]:
    found = {part: model for part in ("given", "body", "return") if (model := operation.model(part))}
    return found | {"error": operation.dialect.error}


def _content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


def _parameter(operation: Operation, name: str, schema: Json, required: bool) -> Json:
    place = "path" if f"{{{name}}}" in operation.path else "header" if name in operation.dialect.headers else "query"
    # A parameter is left out, never null.
    options: list[Json] = [each for each in schema.get("anyOf", [schema]) if each != {"type": "null"}]
    described = {"description": schema["description"]} if "description" in schema else {}
    plain = options[0] if len(options) == 1 else {"anyOf": options}
    return {"name": name, "in": place, "required": required or place == "path", "schema": plain, **described}


def _operation(operation: Operation, references: dict[str, Json], schemas: Json) -> Json:
    given: Json = schemas[references["given"]["$ref"].rpartition("/")[2]] if "given" in references else {}
    parameters = {name: {"type": "string"} for name in re.findall(r"{(\w+)}", operation.path)} | given.get(
        "properties", {}
    )
    answers = {operation.status: references["return"]} | dict.fromkeys(REFUSALS, references["error"])
    described: Json = {
        "operationId": operation.handler.__name__,
        "description": inspect.getdoc(operation.handler),
        "parameters": [
            _parameter(operation, name, schema, name in given.get("required", ()))
            for name, schema in parameters.items()
        ],
        "responses": {
            str(status): {"description": HTTPStatus(status).phrase, **_content(schema)}
            for status, schema in answers.items()
        },
    }
    if body := operation.model("body"):
        required = any(each.is_required() for each in body.model_fields.values())
        described["requestBody"] = {"required": required, **_content(references["body"])}
    return described


def describe(title: str, operations: Sequence[Operation]) -> Json:
    models = dict.fromkeys(model for operation in operations for model in _models(operation).values())
    references, found = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )
    paths: defaultdict[str, Json] = defaultdict(dict)
    for operation in operations:
        own = {part: references[model, "validation"] for part, model in _models(operation).items()}
        paths[operation.path][operation.method.lower()] = _operation(operation, own, found["$defs"])
    return {
        "openapi": "3.1.0",
        "info": {"title": title, "version": version("kithgraph")},
        "paths": paths,
        "security": [{"key": []}],
        "components": {"schemas": found["$defs"], "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    }


def published(path: str, document: Callable[[], Json]) -> Route:
    """It needs no key, as it says nothing of any data space."""
    once = cache(document)

    async def openapi(_: Request) -> JSONResponse:
        return JSONResponse(once())

    return Route(path, openapi)
