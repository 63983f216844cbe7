"""The words around a name that tell what kind of thing it is."""

import re

# Words that no other language writes. An article with them needs no language detector.
PROSE = re.compile(" (?:the [a-z]|said[ .,]|that [a-z]|with [a-z]|from [a-z0-9]|and [a-z])")
# The same with rarer turns of phrase, which take longer to look for. Titles of works, which other
# languages borrow, have capitals where these have none.
MORE_PROSE = re.compile(
    PROSE.pattern + "| (?:(?:which|who|were|been|after|against|their|its|says) [a-z]"
    "|[a-z]++ (?:of|in|on|at|to|for|by|from|with|that|and) the "
    "|(?:is|are|was|has|have) [a-z]++(?:(?<=ed)|(?<=ing))|[a-z]++(?<=ed) (?:by|in|to) )"
)

PLACE_PREPOSITIONS = "in at from near"
ARTICLES = "the a an"
# After "Paris, Texas", these show that the two are items of a list.
LIST_CONTINUATIONS = (" and ", " or ", ", and ")

# The mean vector of each theme's words is a direction in the lexicon's space.
THEMES = {
    "sport": "football cricket rugby league team match coach championship tennis baseball club",
    "business": "company bank shares market investor corporation profit industry firm",
    "politics": "government minister party election parliament president military war",
    "region": "country state province river county island region",
    "city": "city capital town",
    "works": "film album song band novel television series game",
    "culture": "language people ethnic religion culture history",
}
