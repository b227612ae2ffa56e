"""Score sheets, from CSV or a workbook. `reading.read_sheet` goes down these steps:

1. `row_sources` parts the file into rows of cells.
2. `header` finds the header and the shape, and `columns` which column is which.
3. `hand_cells` takes each hand's cells out of a row, by one of the `layouts`. Any other row must
   pass as one of the `notes`, and may be one of the `headings` that date the games.
4. `rows` parses those cells, and `game_grouping` groups the hands by game.

The caller then has each game dated by `date_checks`, and checked against the rules by `replay`.
"""
