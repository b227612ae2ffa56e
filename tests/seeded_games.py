"""Games as a real table plays them: six cards each, the lowest three laid, and three drawn."""

from scorekeeper.game.cards import RANKS, SUITS, Card


def dealt_game(rng, players=4, suits=True):
    """For each round, the three cards of each seat that is still in, by seat from 0."""
    while not (rounds := _without_a_tie(rng, players)):
        pass
    return [
        {
            seat: [str(card) if suits else card.rank for card in cards]
            for seat, cards in laid.items()
        }
        for laid in rounds
    ]


def _without_a_tie(rng, players):
    deck = [Card(rank, suit) for rank in RANKS for suit in SUITS]
    stock, rounds = rng.sample(deck, len(deck)), []
    held, totals = {seat: [] for seat in range(players)}, dict.fromkeys(range(players), 0)
    while len(held) > 1:
        if players > 4:
            stock, held = rng.sample(deck, len(deck)), {seat: [] for seat in held}
        elif len(held) == 2:
            stock += [card for cards in held.values() for card in cards]
            rng.shuffle(stock)
            held = {seat: [] for seat in held}
        rounds.append({})
        for seat, kept in held.items():
            six = sorted(kept + [stock.pop() for _ in range(6 - len(kept))], key=lambda c: c.points)
            rounds[-1][seat], held[seat] = six[:3], six[3:]
            totals[seat] += sum(card.points for card in six[:3])
        *_, second, eaten = sorted(held, key=totals.get)
        if totals[second] == totals[eaten]:
            return None
        del held[eaten]
    return rounds


def sheet_rows(rounds, names, **columns):
    return [
        {**columns, "round": number, "player": names[seat], "cards": " ".join(cards)}
        for number, laid in enumerate(rounds, 1)
        for seat, cards in laid.items()
    ]
