"""The files that the data page and the API both give out."""

from collections.abc import Iterable

from flask import Response

from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.history.exporting import export_archive, export_sheet
from scorekeeper.web.site import store


def sheet_download(member: Member) -> Response:
    return download(export_sheet(store(), member), f"{_today(member)}.csv", "text/csv")


def archive_download(member: Member) -> Response:
    return download(export_archive(store(), member), f"{_today(member)}.json", "application/json")


def download(content: Iterable[bytes], ending: str, media_type: str) -> Response:
    # The club's name stays out of the header, where it would need escaping of its own.
    disposition = f'attachment; filename="shark-attack-{ending}"'
    return Response(content, mimetype=media_type, headers={"Content-Disposition": disposition})


def _today(member: Member) -> str:
    return clock.local(clock.now(), member.club.timezone).date().isoformat()
