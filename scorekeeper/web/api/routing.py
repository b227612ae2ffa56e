"""Declares an API operation once: the same schemas validate its requests and describe it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

from flask import Blueprint, Response, request
from pydantic import BaseModel, ConfigDict, ValidationError

from scorekeeper.formats.limits import LARGEST_FILE
from scorekeeper.message import Message, quoted
from scorekeeper.refusals import Invalid
from scorekeeper.web.security import access
from scorekeeper.web.sync.streams import to_json

blueprint = Blueprint("api", __name__, url_prefix="/api")
_TYPE_NAME = re.compile(r"str|constrained-int|(list|literal)\[.*]")
View = TypeVar("View", bound=Callable[..., Any])


class Body(BaseModel):
    """A JSON request. A misspelt field is refused, since ignoring it would hide a mistake."""

    model_config = ConfigDict(strict=True, extra="forbid")


@dataclass(frozen=True)
class Operation:
    """`answers` maps each status of success to a type of JSON, or to another media type.

    `headers` maps optional request headers to what they do. `files` are the media types of a
    body that the view reads itself.
    """

    method: str
    path: str
    answers: Mapping[int, Any]
    body: type[Body] | None = None
    query: type[BaseModel] | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    files: tuple[str, ...] = ()
    needs_key: bool = True

    def __call__(self, view: View) -> View:
        """Routes the view, which gets `member`, `body` and `query` where the operation has them.

        It returns a Response, data for the first of `answers`, or data and a status.
        """

        @wraps(view)
        def checked(**arguments: Any) -> Response:
            if self.needs_key:
                arguments["member"] = access.bearer()
            try:
                if self.body:
                    arguments["body"] = self.body.model_validate_json(request.get_data() or b"{}")
                if self.query:
                    given = _given(self.query)
                    arguments["query"] = self.query.model_validate(given)
            except ValidationError as error:
                raise _invalid(error) from None
            answer = view(**arguments)
            if isinstance(answer, Response):
                return answer
            data, status = (
                answer if isinstance(answer, tuple) else (answer, next(iter(self.answers)))
            )
            return Response(to_json(data), status, mimetype="application/json")

        if self.files:
            checked.largest_body = LARGEST_FILE + 1  # type: ignore[attr-defined]
        blueprint.add_url_rule(self.path, view_func=checked, methods=[self.method])
        operations.append((self, view))
        return view


operations: list[tuple[Operation, Callable[..., Any]]] = []


def _given(query: type[BaseModel]) -> dict[str, str]:
    """An option with no value counts as left out, but a misspelt one is still there to refuse."""
    known = {field.alias or name for name, field in query.model_fields.items()}
    return {name: value for name, value in request.args.items() if value or name not in known}


def _invalid(error: ValidationError) -> Invalid:
    # A field of two types fails once as each, and pydantic puts the type's name in the path.
    causes: dict[tuple[str | int, ...], list[str]] = {}
    for each in error.errors(include_input=False):
        path = tuple(part for part in each["loc"] if not _TYPE_NAME.fullmatch(str(part)))
        causes.setdefault(path, []).append(each["msg"])
    first = next(iter(causes))
    deepest = max((path for path in causes if path[: len(first)] == first), key=len)
    return Invalid(
        Message(
            "The request is not valid at “%(field)s”: %(cause)s.",
            field=quoted(".".join(map(str, deepest)) or "body"),
            cause=", or: ".join(causes[deepest]),
        )
    )
