"""One game looked back on: its full sheet, its luck, its odds and its log."""

from flask import Blueprint, render_template

from scorekeeper.formats.bgstats import bgstats_link
from scorekeeper.game.game import Game
from scorekeeper.game.log import Wording, log
from scorekeeper.services import clock
from scorekeeper.services.club import membership, roster
from scorekeeper.services.play import changes, game_edits
from scorekeeper.stats.chance.luck import luck
from scorekeeper.stats.chance.odds import final_odds
from scorekeeper.web.caching import never_stale
from scorekeeper.web.display.chances import about, luck_word
from scorekeeper.web.display.charts import Chart, Series, line_chart
from scorekeeper.web.display.dates import day_and_time
from scorekeeper.web.display.labels import deal_name
from scorekeeper.web.security import access
from scorekeeper.web.site import store
from scorekeeper.web.sync.night_data import game_to_share

pages = Blueprint("recap", __name__, url_prefix="/games/<game_id>")
pages.after_request(never_stale)


@pages.get("/sheet")
def show(game_id: str) -> str:
    member = access.member_or_watcher_at(game_id)
    game = changes.load_game(store(), member, game_id)
    names = roster.names(store(), member)
    wording = Wording(names, deal_name, lambda at: day_and_time(at, member.club))
    can_export = member.can_play and game.sheet.winner and not game.undated
    return render_template(
        "history/recap.html",
        member=member,
        game=game,
        night=clock.night_of(game.played_at, member.club.timezone),
        chart=_totals(game),
        luck=luck(game.sheet),
        odds=final_odds(game.sheet),
        log=log(game_edits.told(game), wording),
        names=names,
        bgstats=bgstats_link(game) if can_export else None,
        shared={"game": game_to_share(member, game)} if game.sheet.winner else None,
        about=about,
        luck_word=luck_word,
    )


@pages.get("/odds")
def odds(game_id: str) -> dict[str, str]:
    """A phrase for each finalist's seat while the final waits for a hand."""
    member = access.viewer_or_watcher(membership.club_of_game(store(), game_id))
    sheet = changes.load_game(store(), member, game_id).sheet
    if sheet.is_over or not sheet.current.waiting_for:
        return {}
    return {str(seat): about(chance) for seat, chance in final_odds(sheet).items()}


def _totals(game: Game) -> Chart | None:
    """The running totals after each round that has all its hands."""
    sheet = game.sheet
    complete = [played for played in sheet.rounds if played.hands and not played.waiting_for]
    if not complete:
        return None
    eaten = {played.eaten for played in sheet.rounds}
    series = [
        Series(
            sheet.name(seat),
            game.faces[seat - 1],
            [sheet.total(seat, played.number) for played in complete if seat in played.hands],
            out="went home" if sheet.went_home(seat) else "eaten" if seat in eaten else None,
        )
        for seat in sheet.seats
    ]
    return line_chart(series, ["", *(str(played.number) for played in complete)])
