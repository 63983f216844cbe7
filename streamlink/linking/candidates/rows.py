"""The layout of the int32 rows in which the features and the ranker get a group's candidates."""

from streamlink.kb.records import NameSource

# The columns of a candidate row: the entity's slot in the EntityTable, the route by which it was
# found, its NameSource flags and link counts under that key, the key's similarity to the name in
# percent, and the number of gold documents in which the name meant this entity.
COLUMNS = 7
SLOT, ROUTE, SOURCES, ANCHORS, NEWS_ANCHORS, SIMILARITY, GOLD_DOCUMENTS = range(COLUMNS)
# The routes.
NIL, UNFOUND, EXACT, EQUIVALENT, DEMONYM, SEAT = range(6)
IN_REGION, SURNAME, ALIAS, PART, FUZZY, LEARNED = range(6, 12)
WHOLE_NAME_ROUTES = (EXACT, EQUIVALENT, DEMONYM)  # the key means just what the name does
# Each group's rows start with NIL and with UNFOUND, which is "in the KB, but not among these".
NIL_ROW, UNFOUND_ROW, FIRST_CANDIDATE = range(3)

# The sources which show that an entity really goes by a name.
DIRECT = int(
    NameSource.TITLE
    | NameSource.REDIRECT
    | NameSource.ANCHOR
    | NameSource.BOLD
    | NameSource.INFOBOX
    | NameSource.USER
    | NameSource.BASE_TITLE
    | NameSource.BARE_COMPANY
)
