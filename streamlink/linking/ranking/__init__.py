"""Ranking. `ranker` says what every ranker does, and reads and writes model folders.

`default_ranker` scores candidates with the two `network`s of `default_weights`, `listed_names`
scores users' names again, `places`, `place_lists` and `fuller_names` shift some scores, `tickers`
rule some out, `choice` picks the answer, and `explain` says why. A model from `train` adds
`corrections`, which may `set_apart` a mention. The folder `model` holds the shipped weights.
"""
