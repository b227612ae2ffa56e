import pytest

from scorekeeper.game.faces import Face
from scorekeeper.web.display.charts import GRID_STEPS, Series, line_chart

FACE = Face("🐙", 1)


@pytest.mark.parametrize("ends", [[0] * 8, [9] * 8, [1, 0, 0, 0, 0, 0, 0, 0], [2, 2500, 3, 2499]])
def test_each_name_has_a_row_of_its_own_in_the_order_of_the_lines_ends(ends):
    chart = line_chart([Series("Ann", FACE, [end]) for end in ends], ["", "1"])
    assert [line.series.values[-1] for line in chart.lines] == sorted(ends, reverse=True)
    assert [int(line.beside * len(ends) / 100) for line in chart.lines] == [*range(len(ends))]
    assert all(0 <= y <= 100 for line in chart.lines for _, y in line.points)
    assert 2 <= len(chart.grid) <= GRID_STEPS + 1


def test_points_lie_on_the_grids_scale_and_a_short_line_stops_early():
    totals = {"Ann": [10, 40], "Bob": [30], "Cy": []}
    chart = line_chart([Series(name, FACE, each) for name, each in totals.items()], ["", "1", "2"])
    y = {value: height for height, value in chart.grid}
    assert [line.points for line in chart.lines] == [
        [(0, y[0]), (50, y[10]), (100, y[40])],
        [(0, y[0]), (50, y[30])],
        [(0, y[0])],
    ]
