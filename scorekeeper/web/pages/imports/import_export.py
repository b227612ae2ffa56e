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
from flask_babel import gettext

from scorekeeper.formats.limits import LARGEST_FILE
from scorekeeper.formats.sheet.writing import write_blank_sheet
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid, Refusal
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.services.imports import importing, taking_back
from scorekeeper.services.imports.importing import Report
from scorekeeper.services.imports.plan import Plan
from scorekeeper.store.phones import Role
from scorekeeper.web.downloads import archive_download, download, sheet_download
from scorekeeper.web.language import say_plainly
from scorekeeper.web.pages.imports.forms import ImportForm, TakeBackForm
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
        for _ in upload.run():
            pass
    refusal = upload.report.refusal
    return _page(member, plain=True, **upload.shown()), STATUS[refusal.code] if refusal else 200


send_file.largest_body = LARGEST_FILE + LARGEST_REQUEST  # type: ignore[attr-defined]


@pages.get("/imports/<import_id>/take-back")
def ask_to_take_back(club_id: str, import_id: str, problem: Message | None = None) -> str:
    member = access.owner(club_id)
    record, effect = taking_back.load_import(store(), member, import_id)
    return render_template(
        "imports/take_back.html", member=member, record=record, effect=effect, problem=problem
    )


@pages.post("/imports/<import_id>/take-back")
def take_back(club_id: str, import_id: str) -> ResponseReturnValue:
    member, form = access.owner(club_id), TakeBackForm.sent()
    try:
        taking_back.take_back(store(), member, import_id, form.changed_too.data, form.promised.data)
    except taking_back.Outdated as refusal:
        return ask_to_take_back(club_id, import_id, refusal.message), STATUS[refusal.code]
    return redirect(url_for(".show", club_id=club_id, taken_back=1, _anchor="import"), 303)


def _page(member: Member, **shown: object) -> str:
    return render_template("imports/page.html", **_earlier(member), largest=LARGEST_FILE, **shown)


def _earlier(member: Member) -> dict[str, object]:
    earlier = taking_back.latest_imports(store(), member) if member.role is Role.OWNER else []
    names = roster.names(store(), member) if earlier else {}
    return {"member": member, "earlier": earlier, "names": names}


class _Upload:
    """The file that was picked, and the answers that came with it."""

    def __init__(self, member: Member, form: ImportForm) -> None:
        picked = form.file
        if not picked:
            raise Invalid(Message("Choose a file first."))
        # Flask closes its uploads when the view returns, which is before a stream has run.
        self.file: IO[bytes] = picked.stream
        picked.stream = io.BytesIO()
        self._member, self._form, self._name = member, form, picked.filename
        self.report = Report(Plan(), [], [])

    def run(self) -> Iterator[importing.Progress]:
        """At its end, `report` says what came of the file."""
        form = self._form
        try:
            with importing.begin(store(), self._member, self.file.read, form.answers()) as job:
                yield from job.check()
                self.report = job.finish(not form.confirmed, True, form.left_out(), self._name)
        except Refusal as refusal:
            self.report = self.report._replace(refusal=refusal)

    def lines(self) -> Iterator[str]:
        for step in self.run():
            text = gettext("Games checked: %(checked)s of %(games)s", **step._asdict())
            yield to_json({"done": step.checked / (step.games or 1), "text": text}) + "\n"
        html = render_template("imports/result.html", member=self._member, **self.shown())
        earlier = render_template("imports/earlier.html", **_earlier(self._member))
        yield to_json({"html": html, "earlier": earlier}) + "\n"

    def shown(self) -> dict[str, object]:
        form = self._form
        return {"report": self.report, "answers": form.answers(), "confirmed": form.confirmed}
