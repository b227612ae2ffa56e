"""The practice game as a page of its own. Its script deals and keeps score, storing nothing."""

from flask import Blueprint, render_template, request

from scorekeeper.web.public_path import own_page

pages = Blueprint("practice", __name__)


@pages.get("/practice")
def show() -> str:
    return render_template("play/practice.html", back=own_page(request.args.get("back")))
