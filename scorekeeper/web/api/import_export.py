"""Exporting and importing a club's games."""

import io
import shutil
from typing import Any, Literal, NotRequired

from flask import Response, request
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from scorekeeper.formats.questions import NeedsAnswer
from scorekeeper.services.club.membership import Member
from scorekeeper.services.imports import importing, taking_back
from scorekeeper.services.imports.incoming import ask_encoding
from scorekeeper.services.imports.plan import Fate
from scorekeeper.web.api.routing import Operation
from scorekeeper.web.downloads import archive_download, sheet_download
from scorekeeper.web.language import say_plainly
from scorekeeper.web.problems import Asked, for_programs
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
    similar: Literal["add", "replace", "skip"] | None = Field(
        None, description="What to do with a changed copy of a game, or one that the file has twice"
    )


class TakeBackOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    changed: Literal["keep", "undo"] = Field(
        "keep", description="What to do with its games that were played on or corrected since"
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
        "questions": list[Asked],
    },
)


class TakenBack(TypedDict):
    removed: int
    restored: int
    kept: NotRequired[int]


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
    dry_run = query.dry_run or request.args.get("dry_run") == ""
    answers = query.model_dump(exclude={"dry_run"}, exclude_none=True) | {
        "alike": "add",
        "deleted": "add",
    }
    if query.similar:
        answers["twice"] = query.similar
    charset = request.mimetype_params.get("charset", "")

    def read() -> bytes:
        data = _body()
        # Clients name a charset by habit, so it counts only for a file that raises the question.
        if charset and not charset.lower().startswith("utf") and ask_encoding(data):
            answers.setdefault("encoding", charset)
        return data

    with rate_limits.imports(), importing.begin(store(), member, read, answers) as under_way:
        report = under_way.finish(dry_run)
    if report.refusal and not report.open:
        raise report.refusal
    if report.open and not dry_run:
        raise NeedsAnswer(report.open)
    plan = report.plan
    doubts = (each.detail for each in report.questions if not each.about)
    return {
        "import": report.import_id,
        "added": len(plan.having(Fate.ADDED)),
        "updated": len(plan.having(Fate.UPDATED)),
        "skipped": len(plan.having(Fate.SKIPPED)),
        "similar": plan.similar,
        "undated": plan.undated,
        "new_players": [player.name for player in plan.new_players if not player.guest],
        "warnings": [say_plainly(warning) for warning in (*plan.remarks, *doubts)],
        "questions": for_programs(report.open),
    }


@Operation("DELETE", "/imports/<import_id>", {200: TakenBack}, query=TakeBackOptions)
def take_import_back(member: Member, import_id: str, query: TakeBackOptions) -> TakenBack:
    """Removes what an import added, and restores what it replaced. For the owner."""
    done = taking_back.take_back(store(), member, import_id, query.changed == "undo")
    answer = TakenBack(removed=done.removed, restored=done.restored)
    if done.kept:
        answer["kept"] = done.kept
    return answer


def _body() -> bytes:
    # request.get_data() would hold two copies for a moment.
    body = io.BytesIO()
    shutil.copyfileobj(request.stream, body)
    return body.getvalue()
