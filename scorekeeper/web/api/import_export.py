"""Exporting and importing a club's games."""

import io
import shutil
from typing import Any, Literal

from flask import Response, request
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from scorekeeper.formats.sheet.dates import DateOrder
from scorekeeper.services.club.membership import Member
from scorekeeper.services.imports import importing, taking_back
from scorekeeper.services.imports.game_matching import Similar
from scorekeeper.services.imports.incoming import Options
from scorekeeper.web.api.routing import Operation
from scorekeeper.web.downloads import archive_download, sheet_download
from scorekeeper.web.language import say_plainly
from scorekeeper.web.security import rate_limits
from scorekeeper.web.site import store

FILES = ("text/csv", "application/json", "application/octet-stream")


class ImportOptions(BaseModel):
    # A misspelt dry_run must not import the file.
    model_config = ConfigDict(extra="forbid")

    dry_run: bool = Field(False, description="Only say what would be added")
    date_order: Literal["day-first", "month-first"] | None = Field(
        None, description="How to read a sheet's 03/04/2026"
    )
    encoding: str | None = Field(None, description="The encoding of a text file, such as cp1250")
    similar: Literal["add", "replace", "skip"] = Field(
        "add", description="What to do with a mended copy of an imported game"
    )


Imported = TypedDict(
    "Imported",
    {
        "import": str | None,
        "added": int,
        "updated": int,
        "skipped": int,
        "similar": int,
        "undated": int,
        "new_players": list[str],
        "warnings": list[str],
    },
)


class TakenBack(TypedDict):
    removed: int
    restored: int


@Operation("GET", "/export.csv", {200: "text/csv"})
def export_csv(member: Member) -> Response:
    """The finished games as a score sheet, one row per hand."""
    return sheet_download(member)


@Operation("GET", "/export.json", {200: dict[str, Any]})
def export_json(member: Member) -> Response:
    """The whole club as a versioned archive. It holds no key."""
    return archive_download(member)


@Operation("POST", "/import", {200: Imported}, query=ImportOptions, files=FILES)
def import_games(member: Member, query: ImportOptions) -> Imported:
    """Imports a sheet, workbook or archive, whole or not at all, skipping what the club has."""
    order = DateOrder(query.date_order) if query.date_order else None
    dry_run = query.dry_run or request.args.get("dry_run") == ""
    options = Options(order, query.encoding)
    with rate_limits.imports(), importing.begin(store(), member, _body, options) as under_way:
        done = under_way.finish(importing.Answers(Similar(query.similar)), dry_run)
    return {
        "import": done.import_id,
        "added": len(done.plan.added),
        "updated": len(done.plan.updated),
        "skipped": len(done.plan.skipped),
        "similar": len(done.plan.similar),
        "undated": done.undated,
        "new_players": [player.name for player in done.new_players if not player.guest],
        "warnings": [say_plainly(warning) for warning in done.warnings],
    }


@Operation("DELETE", "/imports/<import_id>", {200: TakenBack})
def take_import_back(member: Member, import_id: str) -> TakenBack:
    """Removes what an import added, and restores what it replaced. For the owner."""
    removed, restored = taking_back.take_back(store(), member, import_id)
    return TakenBack(removed=removed, restored=restored)


def _body() -> bytes:
    # request.get_data() would hold two copies for a moment.
    body = io.BytesIO()
    shutil.copyfileobj(request.stream, body)
    return body.getvalue()
