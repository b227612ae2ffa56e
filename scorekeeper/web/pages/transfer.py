"""The page that exports a club's games, and imports files after a preview."""

import base64
import io
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import IO

from flask import Blueprint, Response, render_template, request, stream_with_context
from flask.typing import ResponseReturnValue
from flask_babel import format_date, gettext

from scorekeeper.formats.limits import LARGEST_FILE
from scorekeeper.formats.sheet.dates import AmbiguousDate, DateOrder
from scorekeeper.formats.sheet.writing import write_blank_sheet
from scorekeeper.game.message import Message
from scorekeeper.game.refusals import Invalid, Refusal
from scorekeeper.services.membership import Member
from scorekeeper.services.transfer.importing import Outcome, Progress, import_file
from scorekeeper.web import access
from scorekeeper.web.downloads import archive_download, download, sheet_download
from scorekeeper.web.guard import LARGEST_REQUEST
from scorekeeper.web.limits import IMPORTS
from scorekeeper.web.live.streams import to_json
from scorekeeper.web.problems import STATUS, wants_json
from scorekeeper.web.site import store

# Without a script, the preview carries the file back in a field, which Flask limits to 500 KB.
LARGEST_CARRIED = 4 * 1024 * 1024
LONGEST_FIELD = 450_000

pages = Blueprint("transfer", __name__, url_prefix="/clubs/<club_id>/data")


@pages.app_template_global()
def largest_file() -> int:
    return LARGEST_FILE


@pages.get("")
def show(club_id: str) -> str:
    return render_template("transfer/page.html", member=access.member(club_id))


@pages.get("/export.csv")
def sheet(club_id: str) -> Response:
    return sheet_download(access.member(club_id))


@pages.get("/export.json")
def archive(club_id: str) -> Response:
    return archive_download(access.member(club_id))


@pages.get("/blank.csv")
def blank_sheet(club_id: str) -> Response:
    access.member(club_id)
    return download([write_blank_sheet().encode()], "blank.csv", "text/csv")


@pages.post("")
def send_file(club_id: str) -> ResponseReturnValue:
    """Previews the file, or with `confirm` imports it. The script gets lines of progress first."""
    member = access.member(club_id)
    IMPORTS.spend()
    if wants_json():
        file = _sent_file()
        lines = Response(stream_with_context(_lines(member, file)), mimetype="application/x-ndjson")
        lines.headers["X-Accel-Buffering"] = "no"
        lines.call_on_close(file.close)
        return lines
    with _sent_file() as file:
        *_, last = _steps(member, file)
        carried = _carried(file)
    page = render_template("transfer/page.html", member=member, carried=carried, **_shown(last))
    return page, STATUS[last.code] if isinstance(last, Refusal) else 200


send_file.largest_body = LARGEST_FILE + LARGEST_REQUEST  # type: ignore[attr-defined]


def _steps(member: Member, file: IO[bytes]) -> Iterator[Progress | Outcome | Refusal]:
    try:
        steps = import_file(store(), member, file.read, _order(), "confirm" not in request.form)
        with closing(steps):
            yield from steps
    except Refusal as refusal:
        yield refusal.with_traceback(None)


def _lines(member: Member, file: IO[bytes]) -> Iterator[str]:
    for step in _steps(member, file):
        if isinstance(step, Progress):
            text = gettext("Games checked: %(checked)s of %(games)s", **step._asdict())
            yield to_json({"done": step.checked / (step.games or 1), "text": text}) + "\n"
        else:
            html = render_template("transfer/result.html", member=member, **_shown(step))
            yield to_json({"html": html}) + "\n"


def _shown(last: Progress | Outcome | Refusal) -> dict[str, object]:
    if isinstance(last, AmbiguousDate):
        readings = {order: format_date(last.written.under(order), "long") for order in DateOrder}
        return {"problem": last.message, "readings": readings}
    if isinstance(last, Refusal):
        return {"problem": last.message}
    return {"outcome": last, "saved": "confirm" in request.form, "order": _order()}


def _order() -> DateOrder | None:
    return next((order for order in DateOrder if order == request.form.get("date_order")), None)


def _sent_file() -> IO[bytes]:
    """The file that was picked, or the one that the preview carried. The caller closes it."""
    if upload := request.files.get("file"):
        # Flask closes its uploads when the view returns, which is before a stream has run.
        file, upload.stream = upload.stream, io.BytesIO()
        return file
    inflater = zlib.decompressobj()
    with suppress(KeyError, ValueError, zlib.error):
        data = inflater.decompress(base64.b64decode(request.form["carried"]), LARGEST_CARRIED + 1)
        if inflater.eof:
            return io.BytesIO(data)
    raise Invalid(Message("Choose a file first."))


def _carried(file: IO[bytes]) -> str | None:
    if file.seek(0, io.SEEK_END) > LARGEST_CARRIED:
        return None
    file.seek(0)
    field = base64.b64encode(zlib.compress(file.read())).decode()
    return field if len(field) <= LONGEST_FIELD else None
