"""Where the hands stand in a row of each shape of sheet, and where its games end."""
