"""The OpenAPI document, made from the operations and their schemas."""

import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from flask import request
from pydantic import ConfigDict, TypeAdapter, with_config
from typing_extensions import TypedDict

from scorekeeper.web.api.routing import Operation, operations

Json = dict[str, Any]


@with_config(ConfigDict(extra="allow"))
class Problem(TypedDict):
    """A refusal, as in RFC 9457. It changed nothing."""

    type: str
    title: str
    status: int
    code: str
    detail: str


@Operation("GET", "/openapi.json", {200: Json}, needs_key=False)
def describe_api() -> Json:
    """This document."""
    return _document() | {"servers": [{"url": request.script_root or "/"}]}


@cache
def _document() -> Json:
    types: list[Any] = [Problem]
    for operation, _ in operations:
        types += [kind for kind in (operation.body, *operation.answers.values()) if kind]
    references, definitions = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in types if not isinstance(kind, str)],
        ref_template="#/components/schemas/{model}",
    )

    def content(kind: Any, media_type: str = "application/json") -> Json:
        if isinstance(kind, str):
            return {kind: {}}
        return {media_type: {"schema": references[kind, "validation"]}}

    paths: dict[str, Json] = {}
    for operation, view in operations:
        path = "/api" + re.sub(r"<(\w+)>", r"{\1}", operation.path)
        paths.setdefault(path, {})[operation.method.lower()] = _describe(operation, view, content)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Shark Attack Scorekeeper", "version": "1"},
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _describe(operation: Operation, view: Callable[..., Any], content: Callable[..., Json]) -> Json:
    text = {"type": "string"}
    fields = operation.query.model_json_schema()["properties"] if operation.query else {}
    described: Json = {
        "operationId": view.__name__,
        "description": inspect.getdoc(view),
        "security": [{"key": []}] if operation.needs_key else [],
        "parameters": [
            *(
                {"name": name, "in": "path", "required": True, "schema": text}
                for name in re.findall(r"<(\w+)>", operation.path)
            ),
            *(
                # An empty value counts as left out.
                {"name": name, "in": "query", "allowEmptyValue": True, "schema": schema}
                for name, schema in fields.items()
            ),
            *(
                {"name": name, "in": "header", "description": purpose, "schema": text}
                for name, purpose in operation.headers.items()
            ),
        ],
        "responses": {
            **{
                str(status): {"description": "Done", "content": content(kind)}
                for status, kind in operation.answers.items()
            },
            **{
                status: {
                    "description": "Refused",
                    "content": content(Problem, "application/problem+json"),
                }
                for status in ("4XX", "503")
            },
        },
    }
    if operation.body:
        required = any(field.is_required() for field in operation.body.model_fields.values())
        described["requestBody"] = {"required": required, "content": content(operation.body)}
    if operation.files:
        files: Json = {media_type: {"schema": {}} for media_type in operation.files}
        described["requestBody"] = {"required": True, "content": files}
    return described
