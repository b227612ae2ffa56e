"""Where everything goes in a line chart. templates/history/chart.html draws it.

Positions are percentages of the plot, so a chart takes any shape. The names are ordinary text in a
column of their own, where none is cut and no line runs.
"""

from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import Literal, NamedTuple

from scorekeeper.game.faces import Face

MOST_LINES = 8
GRID_STEPS = 5


class Series(NamedTuple):
    """A value for each step, or for the first few. `out` says how its player left the game."""

    name: str
    face: Face
    values: Sequence[int]
    out: Literal["eaten", "went home"] | None = None


class Line(NamedTuple):
    """`beside` is the height of the middle of its name."""

    series: Series
    points: list[tuple[float, float]]
    beside: float


class Chart(NamedTuple):
    """`lines` are from the highest end down. `grid` pairs heights with values."""

    series: Sequence[Series]
    lines: list[Line]
    grid: list[tuple[float, int]]
    ticks: Sequence[str]


def line_chart(all_series: Sequence[Series], ticks: Sequence[str]) -> Chart:
    """Lines that start from nothing. The `ticks` are spread evenly below them."""
    highest = max([1, *(value for series in all_series for value in series.values)])
    steps = max(1, *(len(series.values) for series in all_series))
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(size for size in round_numbers if size * GRID_STEPS >= highest)
    top: int = ceil(highest / gap) * gap

    def height(value: int) -> float:
        return _percent(top - value, top)

    from_the_top = sorted(all_series, key=lambda series: -(0, *series.values)[-1])
    lines = [
        Line(
            series,
            [(_percent(at, steps), height(value)) for at, value in enumerate((0, *series.values))],
            beside=_percent(row + 0.5, len(all_series)),
        )
        for row, series in enumerate(from_the_top)
    ]
    grid = [(height(value), value) for value in range(0, top + 1, gap)]
    return Chart(all_series, lines, grid, ticks)


def _percent(part: float, whole: int) -> float:
    return round(100 * part / whole, 1)
