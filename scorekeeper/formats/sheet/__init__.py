"""Score sheets, from CSV or a workbook. `reading.read_sheet` goes down these steps:

1. `row_sources` parts the file into rows of cells.
2. `table` finds the `header` and the `columns`.
3. `hand_cells` takes each hand's cells out of a row, by one of the `layouts`.
4. `rows` parses those cells, and `game_grouping` groups the hands by game.

The caller then has each game dated by `date_checks`, and checked against the rules by `replay`.
"""
