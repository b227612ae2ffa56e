"""The questions that a plan raises, and what each answer does to it."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from itertools import islice

from scorekeeper.formats.questions import Answers, Question, doubtful_date
from scorekeeper.message import Message, quoted
from scorekeeper.services import clock
from scorekeeper.services.ids import id_from
from scorekeeper.services.imports import player_matching
from scorekeeper.services.imports.incoming import LOCAL_TIME
from scorekeeper.services.imports.plan import Fate, Plan
from scorekeeper.stats.night_changes import night_changes
from scorekeeper.store.game_rows import Packed
from scorekeeper.store.players import Player

MOST_DOUBTS = 20
MOST_DIFFERENCES_TOLD = 3


def repeat_question(key: str, count: int) -> Question:
    if key == "deleted":
        detail = Message("Games that were deleted here before: %(count)s.", count=count)
        return Question(
            key, detail, {"skip": Message("Leave them out"), "add": Message("Bring them back")}
        )
    choices = {"skip": Message("Count each once"), "add": Message("They are different games")}
    if key == "twice":
        detail = Message("Games that are in this file twice: %(count)s.", count=count)
        return Question(key, detail, choices, about="similar")
    detail = Message("Games with the same cards as another in this file: %(count)s.", count=count)
    return Question(key, detail, choices)


def ask_about_copies(plan: Plan, answers: Answers) -> None:
    undecided = plan.having(Fate.OPEN)
    if copies := [item for item in undecided if not item.doubt]:
        choices = {
            "replace": Message("Use this file’s version"),
            "skip": Message("Keep the club’s version"),
            "add": Message("Keep both: they are different games"),
        }
        if all(item.by_id for item in copies):
            del choices["add"]
        detail = Message(
            "Games that the club has in another version: %(count)s.", count=len(copies)
        )
        if shown := list(copies[0].differences or ())[:MOST_DIFFERENCES_TOLD]:
            detail = detail.then(
                Message(
                    "Game “%(game)s”: %(changes)s.",
                    game=quoted(copies[0].game.label),
                    changes=shown,
                )
            )
        plan.questions.append(Question("similar", detail, choices, about="similar"))
    for key, count in Counter(item.doubt for item in undecided if item.doubt).items():
        plan.questions.append(repeat_question(key, count))
    for item in undecided:
        answer = answers.get(item.doubt or "similar")
        if answer == "add" and not item.by_id:
            item.fate = Fate.ADDED
        elif answer == "replace" and item.replacement:
            item.fate = Fate.UPDATED
        elif answer:
            item.fate = Fate.SKIPPED


def ask_about_renamed(
    plan: Plan, by_name: Mapping[str, Player], renamed: Mapping[str, Player], answers: Answers
) -> None:
    """In a new game, an old name may be the same person's, or another's."""
    in_new_games = {key for item in plan.having(Fate.ADDED) for key in item.game.rows.players}
    for key in islice((key for key in renamed if key in in_new_games), player_matching.MOST_ASKED):
        name, other = by_name[key].name, renamed[key].name
        detail = Message(
            "%(name)s in this file is now called %(other)s. Who played the new games?",
            name=name,
            other=other,
        )
        choices = {
            "yes": Message("The same person, %(name)s", name=other),
            "no": Message("Someone else called %(name)s", name=name),
        }
        plan.questions.append(Question(f"same-{id_from(name, other)}", detail, choices))
        if answer := answers.get(plan.questions[-1].key):
            plan.seated[key] = renamed[key] if answer == "yes" else by_name[key]


def ask_about_names(
    plan: Plan, roster: dict[str, Player], settled: Container[str], answers: Answers
) -> None:
    added, seated = [item.game for item in plan.having(Fate.ADDED)], plan.seated
    # A name that a changed copy brings is meant to differ from the one that it mends.
    meant = {
        player_id
        for item in plan.items
        if item.replacement and item.fate in (Fate.OPEN, Fate.UPDATED)
        for player_id in item.replacement.after.players
    }
    new = {
        player.name: key
        for key, player in seated.items()
        if player.id not in roster
        and player.id not in meant
        and not player.guest
        and key not in settled
    }
    known = {p.name: p for p in roster.values() if not p.guest and not p.erased}
    tables = [[seated[key].name for key in game.rows.players] for game in added]
    close = player_matching.close_names(
        tables, new, list(known), bool(added and added[0].from_sheet)
    )
    asked = sum(question.key.startswith("same-") for question in plan.questions)
    for name, other in list(islice(close, player_matching.MOST_ASKED - asked)):
        plan.questions.append(player_matching.name_question(name, other))
        if answers.get(plan.questions[-1].key) == "yes":
            seated[new[name]] = known.get(other) or seated[new[other]]


def date_questions(plan: Plan, timezone: str) -> Iterator[Question]:
    taken = [item.game for item in plan.items if item.fate is not Fate.SKIPPED]
    doubts = (game.remark for game in taken if game.day and game.remark)
    doubts = (doubt for doubt in doubts if doubt is not LOCAL_TIME)
    yield from map(doubtful_date, islice(doubts, MOST_DOUBTS))
    changes = night_changes(
        (game.night, clock.night_of(game.rows.played_at, timezone), _winner(game.rows))
        for game in taken
        if game.night and not plan.takes_name
    )
    if changes.moved:
        detail = Message("This file is from a club in another time zone.").then(changes.message)
        yield Question("nights", detail, {"move": Message("Use this club’s time zone")})


def _winner(game: Packed) -> str | None:
    return next((game.players[each.seat - 1] for each in game.results if each.place == 1), None)
