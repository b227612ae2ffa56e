"""The club's phones and TVs: moving to a new one, leaving, removing, and handing over."""

from base64 import b64encode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from scorekeeper.message import Message
from scorekeeper.services.club import phones
from scorekeeper.services.club.phones import NamedPhone
from scorekeeper.store.phones import Role
from scorekeeper.web.confirming import confirm, unless_done
from scorekeeper.web.invite import invite, join_link, qr_svg, shown_invite
from scorekeeper.web.language import say_in_markup
from scorekeeper.web.pages.club.forms import RemovePhoneForm
from scorekeeper.web.pages.club.roster import to_roster
from scorekeeper.web.security import access
from scorekeeper.web.site import store

pages = Blueprint("phones", __name__, url_prefix="/clubs/<club_id>")


@pages.app_template_global()
def phone_name(phone: NamedPhone) -> Message:
    if phone.role is Role.TV:
        return Message("TV %(number)s", number=phone.number)
    if phone.name:
        return Message("Phone %(number)s (%(name)s)", number=phone.number, name=phone.name)
    return Message("Phone %(number)s", number=phone.number)


@pages.get("/phones")
def show(club_id: str) -> str:
    member = access.owner(club_id)
    every = phones.every_phone(store(), member)
    return render_template("club/phones.html", member=member, phones=every)


@pages.route("/phones/<int:number>/remove", methods=["GET", "POST"])
def remove(club_id: str, number: int) -> ResponseReturnValue:
    member = access.owner(club_id)
    if request.method == "POST":
        change_invite = RemovePhoneForm.sent().change_invite.data
        with unless_done(lambda: number not in phones.roles(store(), member)):
            phones.remove(store(), member, number, change_invite)
        return redirect(url_for(".show", club_id=club_id), 303)
    phone = phones.load_phone(store(), member, number)
    return render_template("club/remove_phone.html", member=member, phone=phone)


@pages.route("/phones/<int:number>/hand-over", methods=["GET", "POST"])
def hand_over(club_id: str, number: int) -> ResponseReturnValue:
    member = access.member(club_id)
    if request.method == "POST":
        with unless_done(lambda: phones.roles(store(), member).get(number) is Role.OWNER):
            phones.hand_over(store(), member, number)
        return to_roster(club_id)
    member.must_own()
    phone = phones.load_phone(store(), member, number)
    return confirm(
        member,
        say_in_markup(Message("Make %(phone)s the only owner?", phone=phone_name(phone))),
        gettext(
            "Any other owner’s phone becomes an ordinary member, and the old owner link stops "
            "working. Only the new owner can change this."
        ),
        gettext("Hand over the club"),
        url_for(".show", club_id=club_id),
    )


@pages.post("/phones/<int:number>/release")
def release(club_id: str, number: int) -> ResponseReturnValue:
    phones.release(store(), access.member(club_id), number)
    return redirect(url_for(".move", club_id=club_id), 303)


@pages.get("/move")
def move(club_id: str) -> str:
    member = access.member(club_id)
    assert member.phone
    others = [
        phone
        for phone in phones.every_phone(store(), member)
        if phone.name
        and phone.player_id == member.player_id
        and phone.number != member.phone.number
    ]
    return render_template(
        "club/move.html", member=member, invite=shown_invite(member.club), others=others
    )


@pages.post("/owner-link")
def show_owner_link(club_id: str) -> ResponseReturnValue:
    """Posted for and never cached, so that no link or Back button shows it to a bystander."""
    member = access.owner(club_id)
    link = join_link(invite(member.club).origin, member.club.owner_key)
    picture = b64encode(qr_svg(link)).decode()
    page = render_template("club/owner_link.html", member=member, link=link, picture=picture)
    return page, {"Cache-Control": "no-store"}


@pages.route("/leave", methods=["GET", "POST"])
def leave(club_id: str) -> ResponseReturnValue:
    if request.method == "POST":
        with unless_done(lambda: access.is_outside(club_id)):
            phones.leave(store(), access.viewer(club_id))
        return redirect(url_for("home.home"), 303)
    member = access.viewer(club_id)
    return confirm(
        member,
        gettext("Take this phone out of the club?"),
        gettext("It can then join as a player, by the QR code or the short code.")
        if member.role is Role.TV
        else gettext("Your name and games stay in the club. To come back, scan its QR code again."),
        gettext("Leave the club"),
        url_for("home.home") if member.role is Role.TV else url_for("roster.show", club_id=club_id),
    )
