"""The English templates and patterns with which the tagger's training text is prepared.

The templates are model-written. They imitate parts of wire copy that open text lacks. {per}, {org}
and {loc} stand for names; a slot written {LOC} is filled in capitals, and {Word} with a capital.
"""

import re

from streamlink.text.english.name_words import DOTTED_TITLES, HYPHENATED_PARTICLES

# Datelines, sign-offs, tickers, tables and headlines.
DATELINES = (
    "{LOC} ({agency}) {dash} ",
    "{LOC}, {month} {n} ({agency}) {dash} ",
    "{LOC}, {loc} ({agency}) {dash} ",
    "{LOC}, {loc} {dash} ",
    "{LOC} {dash} ",
    "{LOC}: ",
    "{loc} ({agency}) ",
    "{loc}, {month} {n} {dash} ",
    "{LOC} {date}\n",
    "{LOC}, {loc} {date}\n",
    "{per}\n{LOC} {date}\n",
    "By {per}\n\n{LOC} {dash} ",
    "By {per} and {per}\n",
    "By {PER}, {agency}\n",
)
SIGN_OFFS = (
    "(Reporting by {per}; Editing by {per})",
    "Write to {per} at desk@example.com",
    "Photo: {per}/{agency}",
    "Source: {org}",
    "{agency}",
    "{WORD}: {Words}",
    "{Word} {Word} {Word}",
)
TICKERS = (" <{ticker}>", " <{ticker}.{capital}>", " ({ticker}.{capital})", " ({ticker}:{capital})")
TABLE_ROWS = (
    "{team} {n} {team} {n}",
    "{TEAM} {n} {team} {n}",
    "{team} {n} ({per} {n}) {team} {n} ({per} {n}, {per} {n}). {Word} {big}",
    "{team} {n} {n} {n} {n} {n} {n}",
    "{TEAM} {score} {score} {decimal} {n}",
    "{team} {score} {team} {score}",
    "{team} v {team}",
    "{team} beat {team} {n}-{n}",
    "{TEAM} AT {LOC}",
    "{n}. {per} ({loc}) {decimal}",
    "{n}. {per} ({loc}) {team} {n}:{decimal}",
    "{per} ({loc}) beat {n}-{per} ({loc}) {n}-{n} {n}-{n}",
    "{n} {per} {n} {n}, {per} ({loc}) {n} {n}",
    "{loc}: {team} {big} ({initial} {n}, {initial} {n}; {initial} {n}-{n})",
    "{per} {letter} {per} {letter} {per} {n}",
    "{Word}: {n}-{per}, {n}-{per}, {n}-{per} ({per} {n}th)",
    "{Words} {decimal} vs {decimal}",
    "{Abbreviation} {decimal} {word} vs {decimal} {word}",
    "{Abbreviation} {word} {big} vs {big}",
    "{Words} {big} {big}",
    "{WORD} {decimal} {WORD} {decimal}",
    "{Word} {Word} {n} {month} {big}",
    "{org} {decimal} {word} {decimal}",
)
TABLE_HEADS = ("{Words}:", "{WORD} {WORD}", "{Word} {capital}", "{capital} {capital} {WORD}")
RESULTS_HEADLINES = (
    "{org} {n}th {abbreviation} {words}",
    "{org} <{ticker}> {n}th {abbreviation} {word}",
)
KICKERS = ("{WORD} {dash} ", "{WORD}: ", "{WORD} {n}-", "{WORD}-")
AGENCIES = ("Reuters", "AP", "AFP", "Xinhua", "CNN", "Bloomberg", "UPI", "dpa", "PTI", "Kyodo")
MONTHS = "Jan Feb March April May June July Aug Sept Oct Nov Dec".split()  # noqa: SIM905
DATES = ("2001-02-03", "3 May 2001", "May 3")

# Companies.
COMPANY_ORIGINS = ("{loc}-based ", "{loc}-based ", "{loc}-listed ", "{loc}-backed ", "{loc}'s ")
COMPANY_NAMES = (
    "{Word} {suffix}",
    "{Word} {Word} {suffix}",
    "{surname} {Word} {suffix}",
    "{surname} {Word} {Word} {suffix}",
    "{loc} {Word} {suffix}",
    "{ticker} {Word} {suffix}",
    "{surname} {Word} {and} {Word} {suffix}",
    "{loc} {Word} {and} {Word} {suffix}",
    "{surname} {and} {surname} {suffix}",
    "{per} {and} Co",
    "{surname}, {surname} {and} Co",
    "{per} {and} Sons {suffix}",
    "{per} {and} Associates",
)
CONJUNCTIONS = ("and", "and", "&")

# Words that a headline drops, that open a sentence, and that title case capitalises.
HEADLINE_DROPS = re.compile(r"(?:^| )(?:[Tt]he|[Aa]n?|is|are|was|were|has|have|had|been)(?= )")
OPENING_ARTICLE = re.compile(r"\b(?:The|An?|Some|Many|Its|These) ([a-z])")
MAIN_WORD_START = re.compile(r"(?<![\w'’])(?!(?:an?|the|of|in|on|at|to|for|and|or|by|as) )[a-z]")

# Words that show that a Wikipedia paragraph reads like news.
NEWSLIKE = re.compile(
    r"\b(?:said|says|told|announced|reported|according to|spokes\w+|[Mm]inister|officials"
    r"|shares|acquired|investors|analysts|chairman|executive|police|talks|[A-Z][a-z]{2,6}day)\b"
)

# What is trimmed from a name: "anti-", "-based" (but not the "-moon" of "Ki-moon"), "the", "'s".
_PARTICLES = "|".join(sorted(HYPHENATED_PARTICLES))
NAME_PREFIX = re.compile(rf"(?:(?!(?:{_PARTICLES})-)[a-z]+-|(?:Pro|Anti|Ex|Non)-)+(?=[A-Z])")
GIVEN_NAME_SUFFIX = re.compile(r"-(?!era$|like$|style$|type$|born$|\w*ed$)[a-z]{1,6}")
NAME_EDGES = re.compile(r"^(?:\W+|[Tt]he )+|(?: ?['’]s|[^\w).]|(?<![A-Z])\.)+$")

# Words as CoNLL cuts them: the teacher was trained only to label the first piece of each.
CONLL_WORD = re.compile(
    rf"'s\b|(?:(?:[A-Z]\.)+(?!\w)|(?:{'|'.join(DOTTED_TITLES)})\.|\w+)"
    r"(?:[-&.]\w+|'(?!s\b)\w+|(?<=\.[A-Z])\.)*|\S"
)
