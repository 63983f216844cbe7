"""The English Wikipedia's templates that show words or links, or mark a page or a redirect."""

import re

DISAMBIGUATION = re.compile(
    r"\{\{\s*+(?i:(?!italic)(?:[a-z -]{0,30} )?disambiguation(?: cleanup)?|disambig(?:-cleanup)?"
    r"|disamb|dab|disambigua|mathdab|(?:hn|geo|number|school|road|callsign|hospital|mil-unit-)dis"
    r"|hndis-cleanup|surname|given[ _]name|nickname|sia|(?:plant|animal|fungus) common name"
    r"|(?:set|ship|storm|mountain|lake|river|road|street|sport|sports|chemistry|enzyme|media"
    r"|molecular formula|locomotive|greek myth|painting|military unit|place name|fungus|plant"
    r"|animal)[ _-]?index(?: article)?|molformindex|molformdisambig)\s*+[|}]"
)
SET_INDEX_CATEGORY = re.compile(r"\[\[[Cc]ategory: ?(?:All set|Set) ind(?:ex articles|ices)\b")

# A redirect's tag, alone or as an argument of {{Redr}}, which says that the redirect's title is a
# part, a member or a neighbour of its target.
OTHER_SUBJECT = re.compile(
    r"(?:\{\{\s*+r(?:edirect)?[ _]|\|\s*+)(?:with possibilities"
    r"|to (?:section|anchor|embedded anchor|list|list entry|related|related topic|subtopic"
    r"|article without mention|joint biography|(?:tv |television )?episode list entry)"
    r"|from (?:person|people|member|band member|relative|spouse|family member|employee|creator"
    r"|writer|artist|victim|subtopic|related topic|list topic|song|track|album|film|book|work"
    r"|(?:television |tv )?episode|(?:fictional )?character|fictional (?:element|location)"
    r"|product|subsidiary|school|species to genus|merge|antonym))\s*+[|}]",
    re.IGNORECASE,
)

# Templates whose words are kept in prose, and which of their arguments holds them: the first of
# these that is not empty.
SHOWN_ARGUMENT = {
    **dict.fromkeys(("nowrap", "nobr", "small", "big", "noitalic", "nobold", "sic"), (1,)),
    **dict.fromkeys(("em", "strong", "smallcaps", "sc", "abbr", "tooltip", "nihongo2"), (1,)),
    **dict.fromkeys(("nihongo", "nihongo foot", "nihongo4", "nihongo-s"), (1, 3)),
    **dict.fromkeys(("nihongo3", "nihongo krt"), (3, 1)),
    **dict.fromkeys(("lang", "native name", "script"), (2,)),
    **dict.fromkeys(("transl", "transliteration", "tlit"), (3, 2)),
}
SPACES = frozenset({"nbsp", "spaces"})
DASHES = frozenset({"snd", "spnd", "ndash", "mdash", "spaced ndash", "spaced en dash"})
UNITS = ("convert", "cvt")

# Templates that make a link.
PLAIN_LINKS = ("ill", "illm", "interlanguage link", "interlanguage link multi", "annotated link")
LINK_LABEL = "lt"
SORTNAME, SORTNAME_QUALIFIER, SORTNAME_UNLINKED = "sortname", "dab", "nolink"
SHIP = "ship"
SHIP_PREFIXES = ("uss", "hms", "hmas", "hmcs", "hmnzs", "sms", "rms", "ss", "mv", "usns", "ins")
FLAG_LABEL = "name"
# The title that a flag links to, given the country.
FLAGS = {
    **dict.fromkeys(("flag", "flagcountry", "flag country", "flaglist"), "{}"),
    **dict.fromkeys(("fb", "fb-rt", "fb-big"), "{} national football team"),
    **dict.fromkeys(("fbw", "fbw-rt"), "{} women's national football team"),
    **dict.fromkeys(("cr", "cr-rt"), "{} national cricket team"),
    **dict.fromkeys(("ru", "ru-rt"), "{} national rugby union team"),
    **dict.fromkeys(("bk", "bk-rt"), "{} men's national basketball team"),
    **dict.fromkeys(("ih", "ih-rt"), "{} men's national ice hockey team"),
}
FLAG_TITLES = {
    "Georgia": "Georgia (country)",
    "Ireland": "Republic of Ireland",
    "Ireland national football team": "Republic of Ireland national football team",
    "United States national football team": "United States men's national soccer team",
    "United States women's national football team": "United States women's national soccer team",
    "Canada national football team": "Canada men's national soccer team",
    "Australia national football team": "Australia men's national soccer team",
}
# The commoner ISO, Olympic and FIFA codes. Each is a flag's argument, and a template of its own.
_CODES = (
    "AFG Afghanistan, ALB Albania, ALG DZA Algeria, ARG Argentina, ARM Armenia, AUS Australia, "
    "AUT Austria, AZE Azerbaijan, BAN BGD Bangladesh, BLR Belarus, BEL Belgium, BOL Bolivia, "
    "BIH Bosnia and Herzegovina, BRA Brazil, BUL BGR Bulgaria, CMR Cameroon, CAN Canada, "
    "CHI CHL Chile, CHN China, COL Colombia, CRC CRI Costa Rica, CRO HRV Croatia, CUB Cuba, "
    "CYP Cyprus, CZE Czech Republic, DEN DNK Denmark, ECU Ecuador, EGY Egypt, ENG England, "
    "EST Estonia, ETH Ethiopia, FIJ FJI Fiji, FIN Finland, FRA France, GEO Georgia, "
    "GER DEU Germany, GHA Ghana, GRE GRC Greece, HKG Hong Kong, HUN Hungary, ISL Iceland, "
    "IND India, INA IDN Indonesia, IRI IRN Iran, IRQ Iraq, IRL Ireland, ISR Israel, ITA Italy, "
    "CIV Ivory Coast, JAM Jamaica, JPN Japan, JOR Jordan, KAZ Kazakhstan, KEN Kenya, "
    "LAT LVA Latvia, LTU Lithuania, LUX Luxembourg, MAS MYS Malaysia, MLT Malta, MEX Mexico, "
    "MDA Moldova, MNE Montenegro, MAR Morocco, NED NLD Netherlands, NZL New Zealand, "
    "NGR NGA Nigeria, PRK North Korea, MKD North Macedonia, NIR Northern Ireland, NOR Norway, "
    "PAK Pakistan, PAN Panama, PAR PRY Paraguay, PER Peru, PHI PHL Philippines, POL Poland, "
    "POR PRT Portugal, QAT Qatar, ROU ROM Romania, RUS Russia, KSA SAU Saudi Arabia, "
    "SCO Scotland, SEN Senegal, SRB Serbia, SGP Singapore, SVK Slovakia, SLO SVN Slovenia, "
    "RSA ZAF South Africa, KOR South Korea, URS USSR Soviet Union, ESP Spain, SRI LKA Sri Lanka, "
    "SWE Sweden, SUI CHE Switzerland, SYR Syria, TWN Taiwan, THA Thailand, TUN Tunisia, "
    "TUR Turkey, UGA Uganda, UKR Ukraine, UAE ARE United Arab Emirates, GBR UK United Kingdom, "
    "USA US United States, URU URY Uruguay, UZB Uzbekistan, VEN Venezuela, VIE VNM Vietnam, "
    "WAL Wales, YUG Yugoslavia, ZIM ZWE Zimbabwe"
)
COUNTRY_CODES = {
    code: country
    for codes, country in re.findall(r"((?:[A-Z]{2,} )+)([^,]+)", _CODES)
    for code in codes.split()
}
