"""The small words of names in English-language news, as they stand in a name's key."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLE, CAPITAL_ARTICLE = "the", "The "
OF = " of "
POSSESSIVES = ("'s", "’s")

COMPANY_SUFFIXES = word_set(
    """ab ag and as asa bhd bv co companies company corp corporation cos gmbh group holding holdings
    inc incorporated kk limited llc llp lp ltd nl nv oy oyj plc pte pty sa se spa"""
)
# Those that are no ordinary words.
LEGAL_SUFFIXES = COMPANY_SUFFIXES - word_set("and as companies company group holding holdings spa")
PERSON_SUFFIXES = word_set("jr sr ii iii iv")
PLACE_SUFFIXES = word_set("city county province state region district")

# They join the words of a longer name, and have no letter in its acronym.
CONNECTORS = word_set("of and for the on in to de du des la del di da")
# They belong to the surname that follows.
PARTICLES = word_set(
    "al bin ibn ben da das de del della den der di do dos du el la le ten ter van von y zu"
)
# They stand before a hyphen inside a name, as in "al-Assad". Any other such word is a prefix.
HYPHENATED_PARTICLES = word_set("al el ul ad an ar as ash at az bin de e i")

HONORIFICS = word_set(
    """capt col dame dr gen gov judge lady lord lt miss mr mrs ms president prof professor rep rev
    sen senator sgt sheikh sir"""
)

# "Senate" is not short for "Senate Finance Committee".
SUBUNITS = ("committee", "council", "commission", "department", "ministry", "office", "court")
COMPASS_POINTS = word_set("north south east west northeast northwest southeast southwest")
# They make no body's name more specific than its country does.
LEVELS = word_set("central federal national state")
# A body with one of them in its name belongs to no country.
WORLDWIDE = word_set("global international world")
# Bodies that many countries, towns or firms have, and that news calls by this word alone.
INSTITUTIONS = frozenset(SUBUNITS) | word_set(
    """academy administration agency army assembly association authority bank board bourse bureau
    cabinet center centre chamber club college company congress constabulary corporation exchange
    federation force foundation fund government guard hospital house institute league legislature
    navy organisation organization parliament party police school senate service society
    subcommittee treasury tribunal union university"""
)


# The lists below shaped the shipped tagger, which must be retrained if they change.
# With the particles, these may stand in lower case inside a name that it finds.
INNER_WORDS = word_set("of the and for on in upon des bint abu e et am an")
# They keep their dot at the end of a name.
DOTTED_SUFFIXES = word_set("inc corp co cos ltd llc bros jr sr")
# They keep their dot at the start of a name, in the text that the tagger's teacher reads.
DOTTED_TITLES = ("St", "Mt", "Ft", "Mr", "Mrs", "Dr")
# Company suffixes as the training text spells them. A repeated one is drawn more often.
WRITTEN_COMPANY_SUFFIXES = (
    *("Inc", "Corp", "Co", "Ltd") * 5,
    *("Plc", "PLC", "AG", "SA", "NV", "SpA", "AB", "LLC", "LP", "GmbH", "Company", "Co Ltd"),
    *("Group Inc", "Holdings Ltd", "Industries Inc", "International Inc", "Systems Corp"),
)
