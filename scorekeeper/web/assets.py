"""Static files, under an address that changes when any of them does, and compression."""

import hashlib
import re
from functools import cache
from pathlib import PurePath

import zopfli.gzip
from flask import Flask, Response, abort, current_app, request, url_for
from flask_compress import Compress
from rcssmin import cssmin
from rjsmin import jsmin

from scorekeeper.languages import CATALOGS, LANGUAGES, catalog
from scorekeeper.settings import HOME
from scorekeeper.web import scripts
from scorekeeper.web.language import language
from scorekeeper.web.shortening import shortened

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_COMPRESSIBLE = set(TYPES.values()) - {"image/png"}
_IMPORT = re.compile(rb'@import "(.+?)";')


def install(app: Flask) -> None:
    folder = HOME / "static"
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in TYPES
    }
    # A page's script holds its translations.
    catalogs = [path.read_bytes() for path in CATALOGS.values()]
    edition = hashlib.sha256(b"".join([*files.values(), *catalogs])).hexdigest()[:8]
    sources = {
        name.removeprefix("js/"): content.decode().replace("\r\n", "\n")
        for name, content in files.items()
        if name.endswith(".js")
    }

    @cache
    def as_served(name: str) -> bytes:
        """A name such as ru/pages/game.js is that page's whole script, in that language."""
        code, _, entry = name.partition("/")
        if code in LANGUAGES and entry in sources:
            whole = scripts.translated(scripts.joined(sources, entry), catalog(code))
            return shortened(whole).encode()
        if name not in files:
            abort(404)
        if name.endswith(".css"):
            return bytes(cssmin(with_imports(name)))
        return bytes(jsmin(files[name])) if name.endswith(".js") else files[name]

    def with_imports(name: str) -> bytes:
        return _IMPORT.sub(lambda found: with_imports(f"css/{found[1].decode()}"), files[name])

    app.config["STATIC_EDITION"] = edition
    app.jinja_env.globals.update(static=static_url, script=script_url)

    # The edition is a folder, so that files which name each other carry it too.
    @app.get("/static/<asked>/<path:name>")
    def static(asked: str, name: str) -> Response:
        response = Response(as_served(name), mimetype=TYPES[PurePath(name).suffix])
        if response.mimetype in _COMPRESSIBLE:
            response.vary.add("Accept-Encoding")
            if request.accept_encodings["gzip"]:
                response.data, response.content_encoding = _packed(response.data), "gzip"
        if asked == edition:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    # A compressed stream would be held back. A game's JSON is too small to gain.
    app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_STREAMS=False, COMPRESS_MIN_SIZE=300)
    app.config["COMPRESS_LEVEL"] = 9
    app.config["COMPRESS_MIMETYPES"] = ["text/html", "image/svg+xml"]
    Compress(app)


def static_url(name: str) -> str:
    return url_for("static", asked=current_app.config["STATIC_EDITION"], name=name)


def script_url(entry: str) -> str:
    """A page's whole script, in the phone's language."""
    return static_url(f"{language()}/{entry}")


@cache
def _packed(content: bytes) -> bytes:
    """Plain HTTP allows only gzip. This is slower than zlib and 4% smaller, and is done once."""
    return bytes(zopfli.gzip.compress(content))
