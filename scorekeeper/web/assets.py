"""Static files, served as written and compressed, from a folder that changes when any does."""

import hashlib
import json
import mimetypes
from functools import cache

from flask import Flask, Response, abort, request, url_for
from flask_compress import Compress

from scorekeeper.languages import CATALOGS, LANGUAGES, script_texts
from scorekeeper.settings import HOME

FOLDER = HOME / "static"
# Windows takes these from its registry, where .js is often text/plain.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


@cache
def static_files() -> list[str]:
    found = (path for path in FOLDER.rglob("*") if path.suffix in TYPES)
    return sorted(path.relative_to(FOLDER).as_posix() for path in found)


@cache
def static_path() -> str:
    """The version is a folder, so that files which import each other carry it too."""
    files = [*(FOLDER / name for name in static_files()), *CATALOGS.values()]
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
    return f"/static/{version}"


@cache
def release() -> str:
    """Differs whenever a page that is open, or kept on a phone, would."""
    templates = b"".join(path.read_bytes() for path in sorted((HOME / "templates").rglob("*.html")))
    return hashlib.sha256(static_path().encode() + templates).hexdigest()[:8]


def static_url(name: str) -> str:
    return url_for("static", filename=name)


def install(app: Flask) -> None:
    for suffix, mimetype in TYPES.items():
        mimetypes.add_type(mimetype, suffix)
    app.jinja_env.globals.update(static=static_url, release=release)
    app.add_url_rule(f"{static_path()}/texts/<language>.js", view_func=texts)
    # A compressed stream would be held back. A game's JSON is too small to gain.
    app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_STREAMS=False)
    app.config["COMPRESS_MIMETYPES"] = ["text/html", "text/css", "text/javascript", "image/svg+xml"]
    Compress(app)
    app.after_request(_cache_for_good)


def texts(language: str) -> Response:
    """The module that gives the scripts their texts in one language."""
    if language not in LANGUAGES:
        abort(404)
    translations = json.dumps(script_texts(language), ensure_ascii=False)
    module = f'import {{ useTexts }} from "../js/lib/gettext.js";\nuseTexts({translations});\n'
    return Response(module, mimetype=TYPES[".js"])


def _cache_for_good(response: Response) -> Response:
    if request.endpoint in ("static", "texts") and response.status_code < 400:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        # Flask sends a file as a stream, which would go uncompressed.
        response.make_sequence()
    return response
