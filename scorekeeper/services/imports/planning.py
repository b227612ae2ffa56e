"""Works out a file's plan: which of its games the club has, and what becomes of each."""

from collections.abc import Container, Sequence
from itertools import islice

from scorekeeper.formats.questions import Answers
from scorekeeper.game.game import Game
from scorekeeper.giving_way import give_way
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services.club.membership import Member
from scorekeeper.services.imports import asking, comparing, player_matching
from scorekeeper.services.imports.game_matching import Matches, match
from scorekeeper.services.imports.incoming import LOCAL_TIME, PHONE_ID, Contents, Incoming
from scorekeeper.services.imports.plan import Fate, Item, Plan, Replacement, Shown
from scorekeeper.services.imports.replacing import replacement
from scorekeeper.store import deleted_games, games, import_export, imports, players
from scorekeeper.store.database import Reader
from scorekeeper.store.game_rows import Packed, pack
from scorekeeper.store.phones import Role
from scorekeeper.store.players import Player

MOST_REMARKS = 20


def make_plan(
    db: Reader,
    member: Member,
    contents: Contents,
    incoming: Sequence[Incoming],
    answers: Answers,
    left_out: Container[int],
) -> Plan:
    club = member.club
    roster = {player.id: player for player in players.with_guests(db, club.id)}
    plan = Plan([Item(place, game) for place, game in enumerate(incoming)])
    plan.seated = player_matching.identify(club.id, roster, contents)
    # An owner's unused club takes an archive's name and time zone.
    is_unused = not club.name and not import_export.has_games(db, club.id)
    plan.takes_name = bool(contents.club) and is_unused and member.role is Role.OWNER

    matches = match(db, club, incoming)
    by_name = dict(plan.seated)
    renamed = {
        key: roster[player_id]
        for key, player_id in _compare_all(db, member, plan, matches, roster).items()
        if player_matching.can_be(key, roster[player_id], incoming, by_name)
    }
    if unknown := {key: renamed[key] for key in renamed if by_name[key].id not in roster}:
        # The other games of the file that the club has are about the same people.
        plan.seated |= unknown
        _compare_all(db, member, plan, matches, roster)
    _mark_repeats(plan, matches, left_out)
    for item in plan.having(Fate.ADDED):
        if deleted_games.has(db, club.id, item.game.rows.origin or ""):
            item.fate, item.doubt = Fate.OPEN, "deleted"
    for item in plan.items:
        if item.place in left_out and item.fate is not Fate.SKIPPED:
            item.fate, item.left_out = Fate.SKIPPED, True
    asking.ask_about_copies(plan, answers)
    asking.ask_about_renamed(plan, by_name, renamed, answers)
    asking.ask_about_names(plan, roster, renamed, answers)
    plan.questions += asking.date_questions(plan, club.timezone)

    for item in plan.items:
        if item.fate is Fate.ADDED or (item.fate is Fate.UPDATED and item.differences is None):
            player_matching.check_seats(item.game, plan.seated)
    plan.new_players = _new_players(plan, roster)
    undated = (item.game.remark for item in plan.having(Fate.ADDED) if not item.game.day)
    unheeded = any(item.game.remark is LOCAL_TIME for item in plan.having(Fate.SKIPPED))
    plan.remarks = [
        *contents.warnings(),
        *([LOCAL_TIME] if unheeded else []),
        *islice(filter(None, dict.fromkeys(undated)), MOST_REMARKS),
    ]
    return plan


def _compare_all(
    db: Reader, member: Member, plan: Plan, matches: Matches, roster: dict[str, Player]
) -> dict[str, str]:
    """Gives each game that the club has its fate. Returns the players who were renamed since."""
    zone = member.club.timezone
    renamed: dict[str, str] = {}
    names = {player.id: player.name for player in (*plan.seated.values(), *roster.values())}
    for place, game_id in matches.stored.items():
        item, game = plan.items[place], plan.items[place].game
        item.fate, item.stored_id, item.by_id = Fate.SKIPPED, game_id, place in matches.by_id
        stored = games.load(db, member.club.id, game_id)
        assert stored, "it was found in this transaction"
        before = pack(stored)
        item.shown = Shown.of(before, names.__getitem__)
        item.replacement = item.differences = None
        imprints = imports.imprints(db, game_id)
        item.was_imported = bool(imprints)
        compared = comparing.compare(game, stored, imprints, item.by_id, plan.seated, roster, zone)
        renamed |= compared.renamed
        # A game that goes on differently here is not an archive's to finish.
        is_settled = game.rows.results and (game.from_sheet or stored.sheet.winner)
        if comparing.continues(game, stored):
            rows = game.rows._replace(id=stored.id, origin=stored.origin)
            item.fate, item.shown = Fate.UPDATED, None
            item.replacement = Replacement(before, rows, game.rows.players)
        elif is_settled and (compared.new_date or compared.new_play):
            rows, seats = replacement(member, game, stored, compared)
            keys = [key for _, key in sorted(zip(seats, game.rows.players, strict=True))]
            rows = rows._replace(origin=_origin(db, game, stored))
            item.fate, item.replacement = Fate.OPEN, Replacement(before, rows, keys)
            item.shown = Shown.of(rows, names.__getitem__)
            if comparing.finishes(game, stored, compared):
                item.fate = Fate.UPDATED
            else:
                item.differences = list(comparing.differences(game, stored, compared, names, zone))
        give_way()
    return renamed


def _origin(db: Reader, game: Incoming, stored: Game) -> str | None:
    has_id = import_export.has_exported_id(db, stored.id) or PHONE_ID.fullmatch(stored.origin or "")
    return stored.origin if has_id else game.rows.origin


def _mark_repeats(plan: Plan, matches: Matches, left_out: Container[int]) -> None:
    """No two games of a club may be exported under one id."""
    firsts: dict[str | None, Packed] = {}
    for item in plan.items:
        rows = item.game.rows
        first = firsts.setdefault(rows.origin, rows)
        if (first.hands, first.players, first.played_at) != (
            rows.hands,
            rows.players,
            rows.played_at,
        ):
            cause = Message("Game “%(game)s” is in the file twice, and differs.", game=rows.origin)
            raise Invalid(cause)
        other = matches.twice.get(item.place, matches.alike.get(item.place))
        if first is not rows:
            item.fate = Fate.SKIPPED
        elif other is not None and (other not in left_out or other in matches.stored):
            item.fate, item.doubt = Fate.OPEN, "twice" if item.place in matches.twice else "alike"


def _new_players(plan: Plan, roster: dict[str, Player]) -> list[Player]:
    """Those of the games that would be stored, and an archive's players who never played."""
    taken = [
        item.replacement.after
        if item.replacement and item.fate is not Fate.ADDED
        else item.game.rows
        for item in plan.items
        if item.fate is not Fate.SKIPPED
    ]
    if plan.items and not taken:
        return []
    idle = plan.seated.keys() - player_matching.named_in(item.game.rows for item in plan.items)
    needed = set(map(plan.player_id, player_matching.named_in(taken) | idle)) - roster.keys()
    return list({p.id: p for p in plan.seated.values() if p.id in needed}.values())
