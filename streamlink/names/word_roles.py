"""The few closed classes of words that decide where a name may start and end."""

CONNECTOR, OPENER, ARTICLE, ABBREVIATION, BRAND, POSSESSIVE, HYPHEN, DOT = (
    1 << i for i in range(8)
)

WORDS_BY_ROLE = {
    # May stand in lower case inside a name.
    CONNECTOR: """of the and for on in upon de del della der den des di da das do dos du la le el al
        van von ter ten bin bint ibn ben abu y e et am an zu & 's ' - .""",
    # Capitalised only because they open a sentence, if a plain word follows.
    OPENER: """the a an he she it they we i you his her its their our my this that these those there
        in on at for from with by as to of but and or if when while after before since although
        however what some many most all no not it's i'm we're they're""",
    ARTICLE: "the",
    # Keep their dot at the end of a name.
    ABBREVIATION: "inc corp co cos ltd llc bros jr sr",
    # With these, "'s" is part of an organisation's name.
    BRAND: """mcdonald moody poor macy wendy lowe kohl denny arby sainsbury sotheby christie lloyd
        domino levi dillard harrah hardee nando chili joe jerry barron harper claire applebee""",
    POSSESSIVE: "'s",
    HYPHEN: "-",
    DOT: ".",
}
