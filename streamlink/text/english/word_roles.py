"""The few closed classes of words that decide where a name may start and end."""

from streamlink.text.english import name_words

CONNECTOR, OPENER, ARTICLE, ABBREVIATION, BRAND, POSSESSIVE, HYPHEN, DOT = (
    1 << i for i in range(8)
)

# Organisations whose names end in "'s".
BRANDS = (
    *("McDonald", "Wendy", "Denny", "Arby", "Hardee", "Nando", "Domino", "Applebee", "Papa John"),
    *("Macy", "Lowe", "Kohl", "Dillard", "Sainsbury", "Trader Joe", "Ben & Jerry", "Levi"),
    *("Moody", "Standard & Poor", "Lloyd", "Sotheby", "Christie", "Barron", "Harrah"),
)

WORDS_BY_ROLE = {
    # May stand in lower case inside a name.
    CONNECTOR: " ".join(sorted(name_words.PARTICLES | name_words.INNER_WORDS)) + " & 's ' - .",
    # Capitalised only because they open a sentence, if a plain word follows.
    OPENER: """the a an he she it they we i you his her its their our my this that these those there
        in on at for from with by as to of but and or if when while after before since although
        however what some many most all no not it's i'm we're they're""",
    ARTICLE: name_words.ARTICLE,
    ABBREVIATION: " ".join(sorted(name_words.DOTTED_SUFFIXES)),
    BRAND: " ".join(brand.split()[-1] for brand in BRANDS),
    POSSESSIVE: "'s",
    HYPHEN: "-",
    DOT: ".",
}
