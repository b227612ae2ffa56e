"""Looking back: the list of games, the statistics and the exports."""
