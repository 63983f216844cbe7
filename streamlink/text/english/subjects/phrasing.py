"""The shape of defining sentences, titles and infobox names."""

import re

DEFINING_VERB = re.compile(r" (?:is|was|are|were|refers to) ")
# A noun phrase ends at a preposition, a relative pronoun, a participle or an aside.
PHRASE_END = re.compile(
    r" (?:of|in|on|at|by|for|from|to(?! [a-z]+-)|with|within|as|between|near|about|under|during"
    r"|off|along|across|over|through|into|against|since|after|outside|around|that|which|who"
    r"|whose|where|when|but|best|also|now|currently|formerly|originally|first|primarily|mainly|mostly"
    r"|widely|commonly|often|usually|previously|and (?:an?|the|one|is|was|has|its|part|also)"
    r"|based|located|situated|used|known|(?:co-)?written|made|built|held|found|set|spoken|born|run"
    r"|sung|given|fought|led|sold|shown|native|spanning|originating|most(?= [a-z]+ly)"
    r"|[a-z]{3,}ing(?= (?:the|an?)\b)|active|responsible|famous(?= for| as)"
    r"|available|approximately|serving|playing|starring|featuring"
    r"|operating(?! system)|running(?! back)|using|consisting|comprising|representing|covering"
    r"|providing|specializing|specialising|offering|competing|connecting|linking|containing"
    r"|belonging|involving|lying|living|working|[a-z-]{3,}ed(?= (?:in|by|on|at|for|to|as|from"
    r"|and|with|under|between|near|after|during|the|an?|\d+|[a-z]+ly)\b))(?= )|[;:(]"
)
ASIDE = re.compile(r" \([^()]*\)")
# Words before the noun that matters: "*one of the* largest cities", "*a type of* cheese".
LEAD_IN = re.compile(
    r"(?:(?:currently|also|now|originally) )?(?:(?:an?|the) )?"
    r"(?:(?:one|[\w-]+ and one) of (?:the )?|(?:name|title) (?:of|for|given to) (?:an?|the) "
    r"|(?:[\w-]+ ){0,2}?(?:type|kind|class|series|line|range|family|group|pair|set|model|edition"
    r"|version|form) of (?:the )?|[A-Z]\w+ of (?:[A-Z]\w+ ?){1,3}'s )?(?:(?:first|best) )?"
)
CONJUNCTION = re.compile(r",? (?:and|or) |, |/")
PLURAL_ENDINGS = (("ies", "y"), ("es", ""), ("s", ""))
ARTICLES = ("The ", "A ", "An ")
INDEFINITE_SUBJECT = re.compile(r"(?:An?|In [^,]{1,60}, an?) [a-z]")
FICTIONAL = re.compile(r"\b(?:fictional|fictitious|mythical|mythological)\b")
TAXON = re.compile(
    r"\b(?:of|in|to) the (?:genus [A-Z]|(?:family |order )?[A-Z][a-z]+(?:idae|aceae)\b)"
)
ROYAL_TITLE = re.compile(r"Princ(?:e|ess) \w+(?: \w+)?(?:,| of) ")
LEGISLATOR = re.compile(
    r"\b[Mm]ember of (?:the )?(?:[A-Z][\w.]* ){0,4}"
    r"(?:Parliament|Senate|House of|Assembly|Congress|Legislature|Bundestag|Knesset|Sabha)"
)
# A president is a politician only if this names a country.
PRESIDENT_OF = re.compile(r"\b[Pp]resident of (?:the )?([A-Z]\w+(?: [A-Z]\w+)*)")

# Titles that say more than the lead, which for these often defines only a part of the title.
TITLE_KINDS = {
    "creative work": re.compile(r".*[( ]season \d+\)?$"),
    "event": re.compile(
        r"(?:(?:First|Second|Third) )?(?:Battle|Siege) of [^(]*(?:\(\d.*)?$"
        r"|\d{4}\b.* (?:elections?|referendum|by-election|(?:hurricane|typhoon|cyclone) season)\b"
        r"|\d+(?:st|nd|rd|th) .* Awards$"
    ),
    "sports event": re.compile(
        r"\d{4}\b.* (?:season|team|Cup|[Cc]hampionships?|Open|League|Grand Prix|Olympics|Games"
        r"|Trophy|Tournament|Bowl|Masters|Liga|Bundesliga|Division|[Ff]inals?|[Dd]raft|playoffs)\b"
        r"|.* at the \d{4} .*(?:lympics|Games|Championships)\b"
        r"|.*\b(?:Cup|Championships?|Open|Olympics|Games) \d{4}\b|.* – (?:Men|Women)'s "
    ),
    "sports team": re.compile(r"\D* national \D*team$"),
}
# The kinds that a title's brackets name. Other words there give a field: "Subject (school)".
NAMED_BY_QUALIFIER = frozenset(
    {"creative work", "band", "company", "media outlet", "character", "product", "natural feature"}
)
# "The 12th season of ...", on a page whose title starts with its year.
SEASON = re.compile(r"the (?:\S+ ){1,3}(?:season|edition|staging|running) of\b")
# The kinds whose names end in a noun that says so, as "Brenton Town Hall" does.
NAMED_BY_NOUN = frozenset(
    {"structure", "school", "sports team", "political party", "sports event", "award"}
)
# And those that a title may describe in lower case, as "1931 Brenton earthquake" does.
DESCRIBED_BY_NOUN = NAMED_BY_NOUN | {"event", "region", "language", "ethnic group"}

TAXOBOX = re.compile(r"\{\{\s*+(?i:(?:automatic[ _])?taxobox|(?:sub)?speciesbox)\s*+\|")
# The kinds that use an infobox, and its names. The first kind holds unless the text names another.
INFOBOX_KINDS = {
    "politician": r"officeholder|politician|president|prime minister|senator|congressman|governor"
    r"|mp",
    "royal": r"royalty|monarch|noble",
    "military person": r"military person",
    "athlete": r"sportsperson|athlete|cricketer|golfer|boxer|swimmer|cyclist"
    r"|.* (biography|player|driver)",
    "artist": r"artist|actor|comedian",
    "writer": r"writer",
    "scientist": r"scientist|academic|philosopher|economist",
    "person": r"person",
    "company|media outlet": r"company|airline|record label|publisher|dot-com company",
    "media outlet": r"newspaper|magazine|journal|(radio|television) station"
    r"|(television|tv) channel",
    "sports team": r".* (club|team)",
    "band|artist": r"musical artist",
    "political party": r"political party",
    "government body": r"government agency|legislature|central bank|law enforcement agency",
    "armed force": r"military unit|national military|war faction|militant organization",
    "school": r"university|school|college|.* school",
    "organization|company|government body|political party": r"organi[sz]ation",
    "country|region|organization": r"country|former country",
    "region": r"u\.s\. (state|county)|province or territory of canada|.*constituency.*|continent",
    "city|region": r"settlement|city|town|.* (place|commune|comune|location|municipality|town)",
    "natural feature": r"river|mountain|body of water|lake|sea|ocean|glacier|planet"
    r"|protected area",
    "natural feature|region|country": r"islands?",
    "structure": r"airport|venue|stadium|building|station|bridge|road|church|museum|dam|rail line"
    r"|religious building|military installation|shopping mall|hospital",
    "sports event": r".* (season|tournament|competition|league|match)|games|olympic event",
    "event|vehicle": r"election|military conflict|civil conflict|civilian attack|earthquake"
    r"|hurricane|event|referendum|aircraft occurrence|spaceflight",
    "creative work": r"film|album|song|single|book|television( episode| season)?|video game|play"
    r"|opera|musical|artwork|painting|short story|musical composition|anthem",
    "product|vehicle|media outlet|company": r"software|os|programming language|website"
    r"|mobile phone|weapon|brand",
    "vehicle": r"ship( begin)?|aircraft( begin)?|automobile|locomotive|rocket|motorcycle",
    "law": r"treaty|legislation|.* (legislation|case)",
    "award": r"award",
    "language": r"language( family)?",
    "ethnic group": r"ethnic group",
    "character": r"(comics )?character|deity",
    "concept": r"medical condition.*|disease|drug|food|currency|unit|element|mineral|martial art"
    r"|sport",
}
