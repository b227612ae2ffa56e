from itertools import pairwise

import pytest

from scorekeeper.web.display.charts import (
    ABOVE,
    BOTTOM,
    GRID_STEPS,
    LABEL_HEIGHT,
    RIGHT,
    TOP,
    Series,
    line_chart,
)


@pytest.mark.parametrize("ends", [[0] * 8, [9] * 8, [1, 0, 0, 0, 0, 0, 0, 0], [2500, 2499, 3, 2]])
def test_labels_keep_apart_and_inside_the_picture(ends):
    chart = line_chart([Series("Ann", [end]) for end in ends], ["", "1"])
    heights = [line.beside for line in chart.lines]
    assert TOP <= heights[0] < heights[-1] <= BOTTOM
    assert all(below - above >= LABEL_HEIGHT for above, below in pairwise(heights))
    assert 2 <= len(chart.grid) <= GRID_STEPS + 1


def test_points_lie_on_the_grids_scale_and_a_short_line_stops_early():
    chart = line_chart([Series("Ann", [10, 40]), Series("Bob", [30], eaten=True)], ["", "1", "2"])
    y = {value: height for height, value in chart.grid}
    x = {label: distance for distance, label in chart.ticks}
    assert chart.lines[0].points[1:] == [(x["1"], y[10]), (x["2"], y[40])]
    assert chart.lines[1].points[1:] == [(x["1"], y[30])]
    assert [line.beside for line in chart.lines] == [y[40], y[30] - ABOVE]


def test_each_name_is_beside_its_line_when_the_highest_total_is_not_last():
    totals = {"Dee": [45], "Bob": [14, 34, 53], "Ann": [9, 24, 39], "Cy": [16, 62]}
    lines = [Series(name, values, eaten=name != "Ann") for name, values in totals.items()]
    chart = line_chart(lines, ["", *"123"])
    for line in chart.lines:
        x, y = line.points[-1]
        assert abs(line.beside - y) <= ABOVE
        assert abs((line.label_end or RIGHT) - x) <= ABOVE
    assert chart.grid[-1] == (TOP, 80)
