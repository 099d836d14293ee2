"""The OpenAPI document, made from the operations. Run this module to print it."""

import json
from dataclasses import fields, is_dataclass
from datetime import datetime
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from ...api import records
from .operations import OPERATIONS, PREFIX, Operation

Schema = dict[str, Any]

_SIMPLE: dict[object, Schema] = {
    str: {"type": "string"},
    int: {"type": "integer"},
    bool: {"type": "boolean"},
    NoneType: {"type": "null"},
    datetime: {"type": "string", "format": "date-time"},
}


def document() -> Schema:
    paths: dict[str, Schema] = {}
    for operation in OPERATIONS:
        paths.setdefault(PREFIX + operation.path, {})[operation.method.lower()] = _operation(operation)
    schemas = {
        name: _object({each.name: _schema(each.type) for each in fields(kind)})
        | {"description": kind.__doc__}
        for name, kind in sorted(vars(records).items())
        if is_dataclass(kind)
    }
    error = {"message": str, "type": str, "param": str | None, "code": str}
    schemas["Error"] = _object({"error": _object({name: _schema(kind) for name, kind in error.items()})})
    return {
        "openapi": "3.1.0",
        "info": {"title": "Perdure", "version": "1"},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": schemas,
        },
    }


def _operation(operation: Operation) -> Schema:
    described: Schema = {"operationId": operation.run.__name__, "summary": operation.run.__doc__}
    body: Schema = {}
    required: list[str] = []
    for name, parameter in operation.parameters.items():
        needed, place = parameter.default is parameter.empty, operation.place_of(name)
        schema = _schema(parameter.annotation) | ({} if needed else {"default": parameter.default})
        if place == "body":
            body[name] = schema
            required += [name] * needed
        else:
            described.setdefault("parameters", []).append(
                {"name": name, "in": place, "required": needed, "schema": schema}
            )
    if body:
        schema = _object(body) | {"required": required, "additionalProperties": False}
        described["requestBody"] = {"required": bool(required), "content": _content(schema)}
    result = _object({"items": _schema(operation.returns)}) if operation.lists else _schema(operation.returns)
    described["responses"] = {
        "200": {"description": "Done", "content": _content(result)},
        "default": {"description": "Refused or failed", "content": _content(_reference("Error"))},
    }
    return described


def _schema(kind: Any) -> Schema:
    if kind is records.Memories:
        return _object({"items": _schema(list[records.Memory]), "more": _schema(bool)})
    if get_origin(kind) in (list, tuple):
        return {"type": "array", "items": _schema(get_args(kind)[0])}
    if isinstance(kind, UnionType):
        return {"anyOf": [_schema(each) for each in get_args(kind)]}
    return _SIMPLE.get(kind) or _reference(kind.__name__)


def _object(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _content(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}


if __name__ == "__main__":
    print(json.dumps(document(), indent=1))
