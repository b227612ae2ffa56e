"""Exporting and importing a club's games."""

import io
import shutil
from typing import Any, Literal

from flask import Response, request
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from scorekeeper.formats.limits import LARGEST_FILE
from scorekeeper.formats.sheet.dates import DateOrder
from scorekeeper.services.membership import Member
from scorekeeper.services.transfer.importing import Outcome, import_file
from scorekeeper.web.api.routing import Operation
from scorekeeper.web.downloads import archive_download, sheet_download
from scorekeeper.web.limits import IMPORTS
from scorekeeper.web.site import store


class ImportOptions(BaseModel):
    # A misspelt dry_run must not import the file.
    model_config = ConfigDict(extra="forbid")

    dry_run: bool = Field(False, description="Only say what would be added")
    date_order: Literal["day-first", "month-first"] | None = Field(
        None, description="How to read a sheet's 03/04/2026"
    )


class Imported(TypedDict):
    added: int
    skipped: int
    undated: int
    new_players: list[str]


@Operation("GET", "/export.csv", {200: "text/csv"})
def export_csv(member: Member) -> Response:
    """The finished games as a score sheet, one row per hand."""
    return sheet_download(member)


@Operation("GET", "/export.json", {200: dict[str, Any]})
def export_json(member: Member) -> Response:
    """The whole club as a versioned archive. It holds no key."""
    return archive_download(member)


@Operation(
    "POST", "/import", {200: Imported}, query=ImportOptions, files=("text/csv", "application/json")
)
def import_games(member: Member, query: ImportOptions) -> Imported:
    """Imports a score sheet or an archive, whole or not at all, skipping what the club has."""
    IMPORTS.spend()
    request.max_content_length = LARGEST_FILE + 1
    order = DateOrder(query.date_order) if query.date_order else None
    dry_run = query.dry_run or request.args.get("dry_run") == ""
    *_, done = import_file(store(), member, _body, order, dry_run)
    assert isinstance(done, Outcome)
    return Imported(
        added=done.added,
        skipped=done.skipped,
        undated=done.undated,
        new_players=list(done.new_players),
    )


def _body() -> bytes:
    # request.get_data() would hold two copies for a moment.
    body = io.BytesIO()
    shutil.copyfileobj(request.stream, body)
    return body.getvalue()
