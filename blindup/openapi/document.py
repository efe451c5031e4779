"""The whole description, from the operations of the site's routes and of its pages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from http import HTTPStatus
from typing import Any, cast

from django import forms
from django.urls import URLPattern, URLResolver, get_resolver
from django.utils import translation
from pydantic import TypeAdapter

from blindup import __version__
from blindup.common.fields import MinutesField, RangedField, SwitchField, WholeNumberField
from blindup.hosting.operations import BYTES, Errors, Fields, File, Operation, Shape
from blindup.openapi import pages
from clubs.files import records

Schema = dict[str, Any]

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
        for one in (*_routed(get_resolver().url_patterns), *pages.operations()):
            path = re.sub(r"<int:\w+>", "{id}", re.sub(r"<\w+>", "{code}", one.route))
            paths[path][one.method.lower()] = _operation(one, path, named)
    token = {"type": "http", "scheme": "bearer", "description": _TOKENS}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Blind Up", "version": __version__, "description": _CONVENTIONS},
        "paths": dict(paths),
        "components": {"schemas": dict(sorted(named.items())), "securitySchemes": {"token": token}},
    }


def _routed(patterns: Iterable[URLPattern | URLResolver]) -> Iterator[Operation]:
    for entry in patterns:
        if isinstance(entry, URLResolver):
            yield from _routed(entry.url_patterns)
        else:
            yield from getattr(entry.callback, "operations", ())


def _operation(operation: Operation, path: str, named: Schema) -> Schema:
    responses = {
        str(status): _response(HTTPStatus(status).phrase, shape, named)
        for status, shape in operation.answers.items()
    }
    described = {
        "tags": [operation.subject],
        "operationId": operation.name,
        "summary": operation.summary,
        "security": _SECURITY[operation.token],
        "parameters": _parameters(path, _schema(operation.query, named)),
        "responses": responses | {"default": _response("Turned away", Errors, named)},
    }
    bodies = {"application/json": operation.body, "multipart/form-data": operation.multipart}
    if content := {kind: {"schema": _schema(one, named)} for kind, one in bodies.items() if one}:
        described["requestBody"] = {"required": True, "content": content}
    return described


def _parameters(path: str, query: Schema) -> list[Schema]:
    in_path = [
        _parameter("path", name, {"type": "string" if name == "code" else "integer"}, required=True)
        for name in re.findall(r"{(\w+)}", path)
    ]
    return in_path + [
        _parameter("query", name, schema, required=name in query["required"])
        for name, schema in query["properties"].items()
    ]


def _parameter(place: str, name: str, schema: Schema, *, required: bool) -> Schema:
    return {"name": name, "in": place, "required": required, "schema": schema}


def _response(description: str, shape: Shape, named: Schema) -> Schema:
    if shape is None:
        return {"description": description}
    kind = BYTES if shape is File else "application/json"
    return {"description": description, "content": {kind: {"schema": _schema(shape, named)}}}


def _schema(shape: Shape, named: Schema) -> Schema:
    """Adds the named types that it uses to `named`."""
    if isinstance(shape, Fields):
        return _record(shape, named)
    prefix = _PREFIXES.get(shape, "")
    address = f"#/components/schemas/{prefix}{{model}}"
    # As a list's item, the shape itself is given a name too.
    listed = TypeAdapter(list[shape]).json_schema(ref_template=address)
    for name, schema in listed.get("$defs", {}).items():
        if named.setdefault(prefix + name, schema) != schema:
            raise ValueError(f"Two types are called {name}.")
    return dict(listed["items"])


def _record(fields: Fields, named: Schema) -> Schema:
    described = {name: _value(field) for name, field in fields.of_form.items()}
    described |= {name: _schema(shape, named) for name, shape in fields.others.items()}
    for name, field in fields.of_form.items():
        words = {"title": str(field.label or ""), "description": str(field.help_text)}
        described[name] |= {key: text for key, text in words.items() if text}
    return {"type": "object", "properties": described, "required": list(fields.required)}


def _value(field: forms.Field) -> Schema:
    match field:
        case forms.BooleanField() | SwitchField():
            return _or_typed(type="boolean")
        case forms.FileField():
            return _schema(File, {})
        case forms.ChoiceField():
            return {"enum": list(dict(cast("list[tuple[object, str]]", field.choices)))}
        case WholeNumberField() | MinutesField():
            least, most = int(field.min_value), int(field.max_value)
            return _or_typed(type="integer", minimum=least, maximum=most)
        case RangedField():
            low, high = float(field.min_value), float(field.max_value)
            return _or_typed(type="number", minimum=low, maximum=high)
    return {"type": "string"}


def _or_typed(**schema: object) -> Schema:
    """Or text, as a person would type it."""
    return {"anyOf": [schema, {"type": "string"}]}
