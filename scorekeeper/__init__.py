"""A scorekeeper for The Shark Attack. docs/architecture.md is the map."""

from functools import partial

from scorekeeper import languages
from scorekeeper.game import spellings

# The rules open no file, so they are handed each catalog's words for the cards. It is done here
# so that a hand reads the same by every way in: a page, the API, a sheet or the command line.
spellings.learn(partial(languages.words_of, code) for code in languages.CATALOGS)
