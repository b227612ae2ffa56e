"""Static files, under an address that changes when any of them does, and compression."""

import hashlib
import re
from pathlib import Path, PurePath

from flask import Flask, Response, abort
from flask_compress import Compress

from scorekeeper.settings import HOME

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


# Only comments that have their lines to themselves, since no string here spans lines.
_COMMENT_OR_INDENT = re.compile(rb"^ *(?://.*\n|/\*(?:[^*]|\*(?!/))*\*/\r?\n)?", re.MULTILINE)


def as_served(path: Path) -> bytes:
    """Comments would be a tenth of a first visit's weight."""
    content = path.read_bytes()
    return _COMMENT_OR_INDENT.sub(b"", content) if path.suffix in (".css", ".js") else content


def install(app: Flask) -> None:
    folder = HOME / "static"
    files = {
        path.relative_to(folder).as_posix(): as_served(path)
        for path in sorted(folder.rglob("*"))
        if path.suffix in TYPES
    }
    edition = hashlib.sha256(b"".join(files.values())).hexdigest()[:8]
    app.jinja_env.globals["static"] = f"/static/{edition}"

    # The edition is a folder, so that modules which import each other carry it too.
    @app.get("/static/<asked>/<path:name>")
    def static(asked: str, name: str) -> Response:
        if name not in files:
            abort(404)
        response = Response(files[name], mimetype=TYPES[PurePath(name).suffix])
        if asked == edition:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    # A compressed stream would be held back. A game's JSON is too small to gain.
    app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_STREAMS=False, COMPRESS_MIN_SIZE=300)
    app.config["COMPRESS_MIMETYPES"] = ["text/html", *set(TYPES.values()) - {"image/png"}]
    Compress(app)
