"""After a scan: who are you, and where do you stand?"""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.message import Message
from scorekeeper.refusals import Invalid, NotFound
from scorekeeper.services.club import identify_player, roster
from scorekeeper.services.club.identify_player import Doubt
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance
from scorekeeper.web.pages.club.forms import WhoForm
from scorekeeper.web.pages.live_page import live_page
from scorekeeper.web.problems import wants_json
from scorekeeper.web.public_path import own_page
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.live import landing_game, live_state

pages = Blueprint("arriving", __name__, url_prefix="/clubs/<club_id>")


@pages.route("/who", methods=["GET", "POST"])
def who(club_id: str) -> ResponseReturnValue:
    """The live screen's script gets the next form alone, or its state once the name is taken."""
    member, problem = access.member(club_id), None
    form = WhoForm.sent()
    back = request.args.get("back")
    back = back and own_page(back)
    if request.method == "POST":
        try:
            if doubt := _introduce(member, form):
                return _page("doubt", member=member, doubt=doubt)
            return _joined(access.member(club_id), back)
        except Invalid as refusal:
            problem = refusal.message
        except NotFound:
            problem = Message("That name is no longer in the club. Choose again.")
    game = landing_game(member)
    page = _page(
        "who",
        member=member,
        game=game,
        state=live_state(member, game),
        regulars=roster.regulars(store(), member),
        back=back,
        problem=problem,
    )
    return page, 422 if problem else 200


def _page(name: str, **context: object) -> str | dict[str, str]:
    if wants_json():
        return {"html": render_template(f"club/joining/{name}_form.html", **context)}
    return render_template(f"club/joining/{name}.html", **context)


def _joined(member: Member, back: str | None) -> ResponseReturnValue:
    access.remember(member)
    game = landing_game(member)
    if wants_json():
        return {**live_state(member, game), "back": back}
    # The club's address would lead to the game too, at the cost of a round trip.
    table = game and url_for("game.show", game_id=game.id)
    return redirect(back or table or url_for(".lobby", club_id=member.club.id), 303)


def _introduce(member: Member, form: WhoForm) -> Doubt | None:
    name, answer = form.name.data or "", form.answer.data
    if form.nobody.data:
        identify_player.share_phone(store(), member)
        return None
    if form.player.data:
        return identify_player.choose_player(
            store(), member, form.player.data, answer == "yes", form.former_is_here()
        )
    if answer == "respell" and member.player_id:
        roster.rename(store(), member, member.player_id, name)
    return identify_player.give_name(store(), member, name, answer == "new", form.former_is_here())


@pages.get("/lobby")
@pages.get("/guests", endpoint="guests")
def lobby(club_id: str) -> str:
    """For someone who waits for a deal. At /guests, the script asks which guest they were."""
    member = access.member(club_id)
    attendance.check_in(store(), member)
    return live_page("night/lobby.html", member, landing_game(member))
