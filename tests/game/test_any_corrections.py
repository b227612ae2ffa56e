"""Whatever is entered, corrected or taken back, the sheet stays possible and adds up."""

import json
import random
from collections import Counter
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from scorekeeper.game import leaving, referee
from scorekeeper.game.audit import audit
from scorekeeper.game.cards import cards_by_code
from scorekeeper.game.corrections import ChangesOutcome
from scorekeeper.game.journal import entry_from_data, entry_to_data
from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import Deal, Rules, Ties, Turn, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.refusals import Refusal
from scorekeeper.stats.results import results
from tests.table import NAMES

CODES = [code for code in cards_by_code() if not code.startswith("JOKER")] + ["JOKER=1"]
WORTH = {"J": 11, "Q": 12, "K": 13, "A": 15, "JOKER": 1}


class Table(RuleBasedStateMachine):
    @initialize(players=st.integers(2, 5), ties=st.sampled_from(Ties), seed=st.integers())
    def sit_down(self, players, ties, seed):
        self.rng = random.Random(seed)
        rules = Rules(self.rng.choice(deals_for(players)), True, ties)
        self.journal = [referee.start(NAMES[:players], rules, 1)]
        self.sheet = Sheet.read(NAMES[:players], self.journal)

    def record(self, entries):
        if entries:
            self.journal.append(entries)
            self.sheet = self.sheet.after(entries)

    def send(self, hands, preview=False):
        try:
            self.record(referee.enter_hands(self.sheet, hands, self.sheet.version, None, preview))
        except ChangesOutcome as asked:
            # Whatever is offered must then be accepted.
            choice = self.rng.choice(list(asked.choices))
            self.record(referee.enter_hands(self.sheet, hands, self.sheet.version, choice))
        except Refusal as refusal:
            assert refusal.code == "impossible", refusal

    @rule()
    def enter(self):
        now = self.sheet.current
        for seat in now.waiting_for:
            self.send([Typed(Turn(now.number, seat), self.rng.sample(CODES, 3))])

    @precondition(lambda self: self.sheet.rounds[0].hands)
    @rule(count=st.integers(1, 3), preview=st.booleans())
    def correct_or_take_back(self, count, preview):
        turns = [turn for turn, _ in self.sheet.hands()]
        hands = [
            Typed(turn, self.rng.sample(CODES, 3) if self.rng.random() < 0.8 else None)
            for turn in self.rng.sample(turns, min(count, len(turns)))
        ]
        self.send(hands, preview)

    @precondition(lambda self: self.sheet.current.tied)
    @rule()
    def draw_lots(self):
        self.record(referee.break_tie(self.sheet, self.sheet.current.number, self.rng.choice))

    @rule(back=st.booleans(), goes=st.booleans(), preview=st.booleans())
    def change_who_went_home(self, back, goes, preview):
        sheet, left = self.sheet, list(self.sheet.left)
        if back and left:
            left.remove(self.rng.choice(left))
        if goes:
            left.append(self.rng.choice(sheet.seats))
        try:
            self.record(leaving.set_left(sheet, left, sheet.version, None, preview))
        except ChangesOutcome as asked:
            choice = self.rng.choice(list(asked.choices))
            self.record(leaving.set_left(sheet, left, sheet.version, choice))
        except Refusal:
            return
        assert list(self.sheet.left) == left
        assert leaving.set_left(self.sheet, left) == []

    @rule(deal=st.sampled_from(Deal))
    def change_the_deal(self, deal):
        with suppress(Refusal):
            self.record(referee.amend(self.sheet, self.sheet.rules._replace(deal=deal), False))

    @invariant()
    def the_stored_journal_gives_the_same_sound_sheet(self):
        stored = json.dumps([[entry_to_data(entry) for entry in change] for change in self.journal])
        journal = [[entry_from_data(data) for data in change] for change in json.loads(stored)]
        assert audit(self.sheet.names, journal) == self.sheet

    @invariant()
    def it_has_a_result_or_waits_for_something(self):
        now = self.sheet.current
        assert now.waiting_for or now.tied or len(results(self.sheet)) == len(self.sheet.names)

    @invariant()
    def it_adds_up(self):
        totals = Counter()
        for played in self.sheet.rounds:
            cards = [card for hand in played.hands.values() for card in hand.cards]
            assert max(Counter(card for card in cards if card.suit).values(), default=1) == 1
            for seat, hand in played.hands.items():
                totals[seat] += sum(WORTH.get(card.rank) or int(card.rank) for card in hand.cards)
            if played.ruling and played.ruling.reason == "left":
                assert played.eaten == next(s for s in self.sheet.left if s in played.gone)
            elif played.ruling and played.ruling.reason != "as-played":
                assert totals[played.eaten] == max(totals[seat] for seat in played.seats)
        assert all(totals[seat] == self.sheet.total(seat) for seat in self.sheet.seats)


TestTable = Table.TestCase
TestTable.settings = settings(
    max_examples=100, stateful_step_count=30, derandomize=True, deadline=None, database=None
)
