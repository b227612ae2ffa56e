"""Where everything goes in a line chart. templates/history/chart.html draws it."""

from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from scorekeeper.names import StandIn
from scorekeeper.web.language import as_read

MOST_LINES = 8
WIDTH, HEIGHT = 320, 230
LEFT, RIGHT, TOP, BOTTOM = 34, 232, 22, 206
LABEL_HEIGHT = 15
LABEL_LETTERS = 8
LETTER_WIDTH = 9
ABOVE = 12
GRID_STEPS = 5


class Series(NamedTuple):
    """A value for each step, or for the first few. `eaten` ends the line with a cross."""

    name: str
    values: Sequence[int]
    eaten: bool = False


class Line(NamedTuple):
    """`beside` is the height of its label, which stands in the right margin.

    A line that stops early has its label above its end instead, reaching as far as `label_end`.
    """

    series: Series
    points: list[tuple[int, int]]
    label: str
    beside: int
    label_end: int | None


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
    top: int = ceil(highest / step) * step

    def x(index: int) -> int:
        return LEFT + (RIGHT - LEFT) * index // (len(ticks) - 1)

    def y(value: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * value // top

    points = [
        [(x(index), y(value)) for index, value in enumerate((0, *series.values))]
        for series in all_series
    ]
    ends = {number: line[-1] for number, line in enumerate(points)}
    in_margin = _spread({number: end[1] for number, end in ends.items() if end[0] == RIGHT})
    # The highest total is eaten and totals only rise, so no line passes above such an end.
    early = _spread({number: end[1] - ABOVE for number, end in ends.items() if end[0] < RIGHT})
    lines = []
    for number, series in enumerate(all_series):
        label = _short(series.name)
        if number in in_margin:
            lines.append(Line(series, points[number], label, in_margin[number], None))
        else:
            label_end = max(ends[number][0] + 4, LEFT + LETTER_WIDTH * len(label))
            lines.append(Line(series, points[number], label, early[number], label_end))
    return Chart(
        lines,
        [(y(value), value) for value in range(0, top + 1, step)],
        [(x(index), tick) for index, tick in enumerate(ticks) if tick],
    )


def _short(name: str) -> str:
    """A stand-in keeps its number, which alone tells it from the next."""
    read, end = as_read(name), f"… {name.number}" if isinstance(name, StandIn) else "…"
    return read if len(read) <= LABEL_LETTERS else read[: LABEL_LETTERS - len(end)].rstrip() + end


def _spread(wanted: dict[int, int]) -> dict[int, int]:
    """Keeps the labels' order: moves them down until none overlap, then up above the axis."""
    heights, above = {}, -LABEL_HEIGHT
    for number, height in sorted(wanted.items(), key=lambda label: label[1]):
        above = heights[number] = max(height, above + LABEL_HEIGHT)
    below = BOTTOM + LABEL_HEIGHT
    for number in reversed(list(heights)):
        below = heights[number] = min(heights[number], below - LABEL_HEIGHT)
    return heights
