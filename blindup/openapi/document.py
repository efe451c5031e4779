"""The whole description, put together from each subject's operations."""

import re
from collections import defaultdict
from http import HTTPStatus

from django.utils import translation
from pydantic import TypeAdapter

from blindup import __version__
from blindup.openapi.fields import FILE
from blindup.openapi.operations import Errors, Operation, Schema, Shape
from blindup.openapi.subjects import calculators, clubs, computer, games, phones, screen, sheets
from clubs.files import records

_SUBJECTS = {
    "games": games.operations,
    "phones": phones.operations,
    "screen": screen.operations,
    "clubs": clubs.operations,
    "computer": computer.operations,
    "sheets": sheets.operations,
    "calculators": calculators.operations,
}
_CONVENTIONS = (
    "Chips are integers, money is a decimal string, and instants are milliseconds since the epoch. "
    "Figures may also be sent as people type them. Keys are added, and never renamed or removed."
)
_TOKENS = "A game's token, a club's key, or the key of the computer's owner."
_SECURITY: dict[str | None, list[Schema]] = {
    "needed": [{"token": []}],
    "optional": [{}, {"token": []}],
    None: [],
}
# The parts of a club's file have the names of its models, which other answers use too.
_PREFIXES = {records.Club: "Saved"}


def document() -> Schema:
    named: Schema = {}
    paths: Schema = defaultdict(dict)
    with translation.override("en"):
        for subject, operations in _SUBJECTS.items():
            for one in operations():
                paths[one.path][one.method.lower()] = {"tags": [subject], **_operation(one, named)}
    token = {"type": "http", "scheme": "bearer", "description": _TOKENS}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Blind Up", "version": __version__, "description": _CONVENTIONS},
        "paths": dict(paths),
        "components": {"schemas": dict(sorted(named.items())), "securitySchemes": {"token": token}},
    }


def _operation(operation: Operation, named: Schema) -> Schema:
    responses = {
        str(status): _response(HTTPStatus(status).phrase, shape, named)
        for status, shape in operation.answers.items()
    }
    described = {
        "operationId": operation.name,
        "summary": operation.summary,
        "security": _SECURITY[operation.token],
        "parameters": _parameters(operation),
        "responses": responses | {"default": _response("Turned away", Errors, named)},
    }
    bodies = {"application/json": operation.body, "multipart/form-data": operation.multipart}
    if content := {kind: {"schema": _schema(one, named)} for kind, one in bodies.items() if one}:
        described["requestBody"] = {"required": True, "content": content}
    return described


def _parameters(operation: Operation) -> list[Schema]:
    in_path = [
        _parameter("path", name, {"type": "string" if name == "code" else "integer"}, required=True)
        for name in re.findall(r"{(\w+)}", operation.path)
    ]
    return in_path + [
        _parameter("query", name, schema, required=name in operation.query["required"])
        for name, schema in operation.query.get("properties", {}).items()
    ]


def _parameter(place: str, name: str, schema: Schema, *, required: bool) -> Schema:
    return {"name": name, "in": place, "required": required, "schema": schema}


def _response(description: str, shape: Shape, named: Schema) -> Schema:
    if shape is None:
        return {"description": description}
    kind = FILE["contentMediaType"] if shape is FILE else "application/json"
    content = {kind: {"schema": _schema(shape, named)}}
    return {"description": description, "content": content}


def _schema(shape: Shape, named: Schema) -> Schema:
    """Adds the named types that it uses to `named`."""
    if isinstance(shape, dict):
        return shape
    prefix = _PREFIXES.get(shape, "")
    address = f"#/components/schemas/{prefix}{{model}}"
    # As a list's item, the shape itself is given a name too.
    listed = TypeAdapter(list[shape]).json_schema(ref_template=address)
    for name, schema in listed.get("$defs", {}).items():
        if named.setdefault(prefix + name, schema) != schema:
            raise ValueError(f"Two types are called {name}.")
    return dict(listed["items"])
