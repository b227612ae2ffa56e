"""Keeps the browser's Back from showing a result that has since been corrected."""

from flask import Response


def never_stale(response: Response) -> Response:
    """Back takes a page from the cache without asking, even one marked no-cache."""
    response.headers["Cache-Control"] = "no-store"
    return response
