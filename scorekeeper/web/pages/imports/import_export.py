"""The page that exports a club's games, imports files after a preview, and takes imports back."""

import io
from collections.abc import Iterator
from typing import IO

from flask import (
    Blueprint,
    Response,
    redirect,
    render_template,
    stream_with_context,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_babel import format_date, gettext

from scorekeeper.formats.decoding import readings
from scorekeeper.formats.limits import LARGEST_FILE
from scorekeeper.formats.sheet.dates import AmbiguousDate, DateOrder
from scorekeeper.formats.sheet.writing import write_blank_sheet
from scorekeeper.formats.workbook.tabs import is_workbook
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid, Refusal
from scorekeeper.services.club.membership import Member
from scorekeeper.services.imports import importing, taking_back
from scorekeeper.services.imports.reports import Report
from scorekeeper.store.phones import Role
from scorekeeper.web.confirming import confirm
from scorekeeper.web.downloads import archive_download, download, sheet_download
from scorekeeper.web.language import say_plainly
from scorekeeper.web.pages.imports.forms import ImportForm
from scorekeeper.web.problems import STATUS, wants_json
from scorekeeper.web.security import access, rate_limits
from scorekeeper.web.security.uploads import LARGEST_REQUEST
from scorekeeper.web.site import store
from scorekeeper.web.sync.streams import to_json

pages = Blueprint("import_export", __name__, url_prefix="/clubs/<club_id>/data")


@pages.get("")
def show(club_id: str) -> str:
    return _page(access.member(club_id))


@pages.get("/export.csv")
def sheet(club_id: str) -> Response:
    return sheet_download(access.member(club_id))


@pages.get("/export.json")
def archive(club_id: str) -> Response:
    return archive_download(access.member(club_id))


@pages.get("/blank.csv")
def blank_sheet(club_id: str) -> Response:
    access.member(club_id)
    return download([write_blank_sheet(say_plainly).encode()], "blank.csv", "text/csv")


@pages.post("")
def send_file(club_id: str) -> ResponseReturnValue:
    """Previews the file, or with `confirm` imports it. The script gets lines of progress first."""
    member = access.member(club_id)
    with rate_limits.imports():
        upload = _Upload(member, ImportForm.sent())
    if wants_json():
        lines = Response(stream_with_context(upload.lines()), mimetype="application/x-ndjson")
        lines.headers["X-Accel-Buffering"] = "no"
        lines.call_on_close(upload.file.close)
        return lines
    with upload.file:
        outcome = upload.outcome()
    status = STATUS[outcome.code] if isinstance(outcome, Refusal) else 200
    return _page(member, plain=True, **upload.shown(outcome)), status


send_file.largest_body = LARGEST_FILE + LARGEST_REQUEST  # type: ignore[attr-defined]


@pages.get("/imports/<import_id>/take-back")
def ask_to_take_back(club_id: str, import_id: str) -> str:
    member = access.owner(club_id)
    record = taking_back.load_import(store(), member, import_id)
    outcome = gettext(
        "Games that it added (%(added)s) are deleted, and games that it replaced (%(updated)s) "
        "are as they were before. Corrections made to them since are lost.",
        added=record.added,
        updated=record.updated,
    )
    back = url_for(".show", club_id=club_id)
    return confirm(
        member, gettext("Take this import back?"), outcome, gettext("Take it back"), back
    )


@pages.post("/imports/<import_id>/take-back")
def take_back(club_id: str, import_id: str) -> ResponseReturnValue:
    taking_back.take_back(store(), access.owner(club_id), import_id)
    return redirect(url_for(".show", club_id=club_id, taken_back=1, _anchor="import"), 303)


def _page(member: Member, **shown: object) -> str:
    earlier = taking_back.latest_imports(store(), member) if member.role is Role.OWNER else []
    return render_template(
        "imports/page.html", member=member, earlier=earlier, largest=LARGEST_FILE, **shown
    )


class _Upload:
    """The file that was picked, and the answers that came with it."""

    def __init__(self, member: Member, form: ImportForm) -> None:
        picked = form.file
        if not picked:
            raise Invalid(Message("Choose a file first."))
        # Flask closes its uploads when the view returns, which is before a stream has run.
        self.file: IO[bytes] = picked.stream
        picked.stream = io.BytesIO()
        self._member, self._form = member, form
        self._readings: object = []

    def outcome(self) -> Report | Refusal:
        try:
            with importing.begin(store(), self._member, self._read, self._form.options()) as job:
                return job.finish(self._form.answers(), dry_run=not self._form.confirmed)
        except Refusal as refusal:
            return refusal

    def lines(self) -> Iterator[str]:
        outcome: Report | Refusal
        try:
            with importing.begin(store(), self._member, self._read, self._form.options()) as job:
                for step in job.check():
                    text = gettext("Games checked: %(checked)s of %(games)s", **step._asdict())
                    yield to_json({"done": step.checked / (step.games or 1), "text": text}) + "\n"
                outcome = job.finish(self._form.answers(), dry_run=not self._form.confirmed)
        except Refusal as refusal:
            outcome = refusal
        html = render_template("imports/result.html", member=self._member, **self.shown(outcome))
        yield to_json({"html": html}) + "\n"

    def shown(self, outcome: Report | Refusal) -> dict[str, object]:
        shown: dict[str, object] = {"form": self._form, "readings": self._readings}
        if isinstance(outcome, Report):
            return shown | {"report": outcome}
        if isinstance(outcome, AmbiguousDate):
            dates = {order: outcome.written.under(order) for order in DateOrder}
            shown["orders"] = {order: format_date(date, "long") for order, date in dates.items()}
        return shown | {"problem": outcome.message}

    def _read(self) -> bytes:
        data = self.file.read()
        self._readings = [] if is_workbook(data) else readings(data)
        return data
