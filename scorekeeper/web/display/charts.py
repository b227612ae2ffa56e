"""Where everything goes in a line chart. templates/history/chart.html draws it."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

MOST_LINES = 8
WIDTH, HEIGHT = 320, 230
LEFT, RIGHT, TOP, BOTTOM = 34, 232, 12, 206
LABEL_HEIGHT = 15
LABEL_LETTERS = 8
GRID_STEPS = 5


class Series(NamedTuple):
    """A value for each step, or for the first few. `eaten` ends the line with a cross."""

    name: str
    values: Sequence[int]
    eaten: bool = False


class Line(NamedTuple):
    """`beside` is the height of its label in the right margin."""

    series: Series
    points: list[tuple[int, int]]
    label: str
    beside: int


class Chart(NamedTuple):
    """`grid` pairs heights with values, and `ticks` distances with labels."""

    lines: list[Line]
    grid: list[tuple[int, int]]
    ticks: list[tuple[int, str]]
    size: tuple[int, int] = WIDTH, HEIGHT
    span: tuple[int, int] = LEFT, RIGHT


def line_chart(all_series: Sequence[Series], ticks: Sequence[str]) -> Chart:
    """Lines that start from nothing, with a tick for the start and one for each step."""
    highest = max(1, *(value for series in all_series for value in series.values))
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(size for size in round_numbers if size * GRID_STEPS >= highest)

    def x(index: int) -> int:
        return LEFT + (RIGHT - LEFT) * index // (len(ticks) - 1)

    def y(value: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * value // highest

    def standing(number: int) -> tuple[int, bool, int]:
        # The names read as a ranking, so the eaten go by the order of leaving, not by total.
        series = all_series[number]
        return -len(series.values), series.eaten, -series.values[-1]

    ranked = sorted(range(len(all_series)), key=standing)
    beside = _spread({number: y(all_series[number].values[-1]) for number in ranked})
    return Chart(
        [
            Line(
                series,
                [(x(index), y(value)) for index, value in enumerate((0, *series.values))],
                _short(series.name),
                beside[number],
            )
            for number, series in enumerate(all_series)
        ],
        [(y(value), value) for value in range(0, highest + 1, step)],
        [(x(index), tick) for index, tick in enumerate(ticks) if tick],
    )


def _short(name: str) -> str:
    return name if len(name) <= LABEL_LETTERS else name[: LABEL_LETTERS - 1].rstrip() + "…"


def _spread(wanted: dict[int, int]) -> dict[int, int]:
    """Keeps the labels' order: moves them down until none overlap, then up above the axis."""
    heights, above = {}, TOP - LABEL_HEIGHT
    for number, height in wanted.items():
        above = heights[number] = max(height, above + LABEL_HEIGHT)
    below = BOTTOM + LABEL_HEIGHT
    for number in reversed(list(heights)):
        below = heights[number] = min(heights[number], below - LABEL_HEIGHT)
    return heights
