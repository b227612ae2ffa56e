"""Games from files. `importing` takes a file, as `scorekeeper.formats` reads it, down these steps:

1. `incoming` has each game played before the referee, and packs it as the rows to store.
2. `planning` gives each game its fate, without the write lock, so play goes on. `game_matching`
   finds its stored version, `comparing` says what is new in it, and `replacing` makes the new rows.
3. `asking` lists the questions. Nothing is stored until each has an answer.
4. `storing` writes it all in one transaction, which first checks that the club is still as it was
   when the file was matched, and records what `taking_back` needs.
"""
