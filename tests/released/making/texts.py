"""The wiki, the edits, the gold documents and the news behind the fixtures. All model-written."""

from tests.support import kb, mercury_wiki

PAGES = {
    **kb.PAGES,
    **mercury_wiki.PAGES,
    "Kenya": "'''Kenya''' is a country. [[Nairobi]] is its capital, and it trades with [[Peru]].",
    "Nairobi": "'''Nairobi''' is the capital of [[Kenya]], with flights to [[London]].",
    "Peru": "'''Peru''' is a country. [[Lima]] is its capital, and it trades with [[Kenya]].",
    "Lima": "'''Lima''' is the capital of [[Peru]], with flights to [[Paris]].",
}
QIDS = {"Paris": "Q90", "France": "Q142", "Kenya": "Q114", "Peru": "Q419"}

FOLDER_ENTITIES = [
    {
        "id": "crm:7",
        "title": "Zentrovia Labs",
        "aliases": ["Zentro"],
        "type": "ORG",
        "description": "Battery maker",
        "related": ["France"],
        "url": "https://example.org/zentrovia",
    },
    {"id": "Q90", "aliases": ["Paname"]},
    {"id": "crm:8", "title": "Peru", "qid": "Q419"},
]
FOLDER_EDITS = [
    ("remove", "World Rock Union"),
    ("block", "Paris", "Paris, Texas"),
    ("block", "Londinium"),
    ("block", "Obama"),
    ("block", "Obama", "--undo"),
]
TOPIC_ENTITIES = [{"id": "crm:9", "title": "Harbourlight Ferries", "type": "ORG"}]
TOPIC_EDITS = [("remove", "Venus"), ("block", "Texas")]

# In the marking of `mercury_wiki.gold_line`. These labellers call France "the Hexagon".
GOLD = [
    *mercury_wiki.STORIES,
    "Officials of the [Hexagon|France] met [Barack Obama] in [Paris].",
    "Farmers across the [Hexagon|France] sold wheat to [Kenya], said [Bo Larkin|].",
    "Runners from [Kenya] flew from [Nairobi] to [Lima] with [Tessa Morrow|].",
]
UNSEEN_GOLD = [
    "The [Sun] hid [Venus] and the planet [Mercury|Mercury (planet)].",
    "In [London], [Queen] sang with [Mercury|Freddie Mercury], said [Ada Quill|].",
    "Bakers of the [Hexagon|France] sent bread from [Paris] to [Nairobi] and [Orvane|].",
    "[Zentro|Zentrovia Labs] opened an office in [Paname|Paris] for [Obama|Barack Obama].",
]

_STRIKE = "dockers would strike at the port over wages and overtime"
_CONCERT = "violin concerto drew applause from the orchestra and the conductor"


def _article(identifier, text, **fields):
    return {"id": identifier, "published": "2026-03-02T09:00:00Z", "text": text, **fields}


def _tombstone(identifier):
    return {"id": identifier, "withdrawn": True}


# One id for each kind of revision. The two people called Marta Velloso turn out to be one.
NEWS = [
    _article("plain", f"Union leader Chidi Okafor said in Nairobi that {_STRIKE}."),
    _article("copy", f"Union leader Chidi Okafor said in Nairobi that {_STRIKE}."),
    {"id": "undated", "text": "The baker Ottilie Brandvold won a prize for rye bread in Paris."},
    _article("namesake-1", "Marta Velloso mapped glaciers, meltwater and moraines by drone."),
    _article("namesake-2", f"Marta Velloso played, and her {_CONCERT}."),
    _article(
        "both",
        "Marta Velloso, whose violin concerto pleased the conductor, also surveys moraines, "
        "glaciers and meltwater.",
    ),
    _article("version", "Judge Henrik Saltvik opened the fraud trial in London.", revision="2"),
    _article("version", "Judge Ilse Tammeraid closed the bribery case in London.", revision="10"),
    _article("time", "Pilot Dario Quennell landed a glider.", updated="2026-03-02T10:00:00Z"),
    _article("time", "Pilot Dario Quennell landed in Lima.", updated="2026-03-02T11:00:00Z"),
    _article("etag", "Chef Noor Haldane cooked for Barack Obama.", revision="9f2c-etag"),
    _article("until", "Banker Piers Underhay was arrested in Paris.", revision="3"),
    _tombstone("until"),
    _article("since", "Coach Runa Eskildsen resigned after the match.", revision="3"),
    _tombstone("since"),
    _article("since", "Coach Runa Eskildsen denied that she would leave Kenya.", revision="4"),
    _article("cancelled", "Mayor Osric Fenwold raised the bus fares.", revision="1"),
    {"id": "cancelled", "revision": "2", "withdrawn": True},
    _article("gone", "Sculptor Yara Lindqvale unveiled a bronze heron."),
    _tombstone("gone"),
]

# A span that holds only a space. The release then failed on whatever it had stored of it.
POISONED_NEWS = [
    NEWS[0],
    {"id": "poison", "text": "Kenya beat Peru.", "spans": [[5, 6]]},
    NEWS[2],
]
