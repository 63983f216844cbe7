"""What tells languages apart. The lists are model-written."""

_ONLY_ENGLISH = (
    "the and that with from this said says been were which their they would but not its his she "
    "who after about than more into when what there other could should you your our it of against "
    "between during while because before out up new year years people first two"
)
_ALSO_ENGLISH = "a an are as at be by for had has have he her in is on or over to was we will"
# Evidence of half the worth: English words, abbreviations, and the particles of names.
_DOUBTFUL = (
    "al am au con da das de dei del della den der des di die do dos du e ed el en est et han "
    "hat i il im ja la las le lo los ma med men met no o os par pas per plus pro se si som son "
    "ten u un v van von war y z za"
)
ENGLISH_WORDS = frozenset(_ONLY_ENGLISH.split())
ANY_ENGLISH_WORDS = ENGLISH_WORDS.union(_ALSO_ENGLISH.split())
DOUBTFUL_WORDS = frozenset(f"{_ALSO_ENGLISH} {_DOUBTFUL}".split())

_FUNCTION_WORDS = {
    "es": "que en los las por con una un para es se su sus como más pero este esta fue ha han "
    "sobre entre también desde según está y lo tras ya sin hasta durante contra el la de del al a "
    "no son dijo ante donde muy hay",
    "fr": "les et est une un dans pour que qui sur pas au aux avec ce cette sont été ont à en il "
    "elle ses sa mais leur après nous ne se être selon contre d'un d'une d’un d’une lors le la de "
    "des du a par plus son on chez vers sous était",
    "de": "und das ist nicht mit sich auf für ein eine einen einem einer im dem auch wird werden "
    "nach bei aus dass sind wurde über zum zur vor wie noch haben sie es um gibt gegen beim vom "
    "der die den des von zu in an am hat war will was als kann oder soll mehr neue",
    "pt": "que em os não uma um para com por é ao aos na nas nos mais foi são pelo pela seu sua "
    "como está também após sobre entre à já nesta neste diz se e o contra de do da dos das a as no",
    "it": "che il è con una un gli nel nella dei delle alla sono anche più ha hanno si sul sulla "
    "ma stato dopo tra questo essere lo e ai dal dalla della ed contro di del la le a in per non "
    "da al i",
    "nl": "het een en dat niet zijn voor op aan ook naar bij heeft wordt werd uit maar dit zich "
    "deze hij hebben worden nog om tegen volgens de van in is met die te was over had",
    "sv": "och att är som på för med inte har av till ett en det från om sig kan efter också i de "
    "den men",
    "no": "og er som på med ikke har av til et en det fra om seg kan etter også ble være å i for "
    "at de den men",
    "da": "og er som på med ikke har af til et en det fra om sig kan efter også blev være i for "
    "at de den men have",
    "pl": "się nie że jest w z na i jak przez po od dla oraz który która został są już ale tym do "
    "to o a za by we",
    "tr": "ve bir bu için ile olarak daha çok olan sonra gibi kadar dedi göre ise ancak ilgili de "
    "da her",
    "id": "yang dan ini itu dengan untuk dari dalam tidak akan pada juga ke oleh telah adalah di",
    "ca": "que els les amb una un és però aquest aquesta més ha han pel dels també està seva i en "
    "el la de del a per",
    "ro": "și şi în cu pe că este pentru din sunt mai fost au să nu ale după unui acest un o de "
    "la a care are",
    "fi": "ja että ei oli ovat myös mutta kun joka sekä mukaan hän ole jälkeen vuonna kanssa on",
    "et": "ja et ei oli ka kui aga mis ning oma seda ütles kes või pärast selle on",
    "cs": "se že je na v z ve pro jako který která jsou byl podle ale také při od po být jeho a "
    "to do by",
    "sk": "sa že je na v z vo ako ktorý ktorá sú bol podľa ale aj pri od po byť jeho a to do by",
    "hr": "je se u i na za su koji koja što nije će od kako bi ali iz nakon kao biti te a da to",
    "hu": "az és hogy nem egy meg volt szerint már csak még után között pedig azt lesz a is",
    "vi": "của và là có được trong cho các với không những một đã người này để tại về",
    "tl": "ang ng mga sa na ay nang si ito hindi kung siya ayon noong at",
    "sw": "na ya wa kwa katika za kuwa cha hiyo kwamba kutoka baada huo vya",
}
FUNCTION_WORDS = {language: frozenset(words.split()) for language, words in _FUNCTION_WORDS.items()}
LANGUAGES_OF_WORD: dict[str, list[str]] = {}
for _language, _words in FUNCTION_WORDS.items():
    for _word in _words - ANY_ENGLISH_WORDS:
        LANGUAGES_OF_WORD.setdefault(_word, []).append(_language)

# The first word of a letter's Unicode name -> (language, letters that single it out), in order.
SCRIPT_LANGUAGES = {
    "CYRILLIC": (("be", "ў"), ("uk", "іїє"), ("sr", "јђћ"), ("ru", "ыэё"), ("bg", "ъ"), ("ru", "")),
    "ARABIC": (("ur", "ےٹں"), ("fa", "پچژگی"), ("ar", "")),
    "CJK": (("zh", ""),),
    "HIRAGANA": (("ja", ""),),
    "KATAKANA": (("ja", ""),),
    "HANGUL": (("ko", ""),),
    "GREEK": (("el", ""),),
    "HEBREW": (("he", ""),),
    "DEVANAGARI": (("hi", ""),),
    "BENGALI": (("bn", ""),),
    "TAMIL": (("ta", ""),),
    "THAI": (("th", ""),),
}

_OTHER_NAMES = {
    "en": "eng english",
    "de": "deu ger german deutsch",
    "fr": "fra fre french français",
    "es": "spa spanish español",
    "pt": "por portuguese português",
    "it": "ita italian italiano",
    "nl": "nld dut dutch",
    "sv": "swe swedish",
    "da": "dan danish",
    "no": "nor nob nb norwegian",
    "pl": "pol polish",
    "tr": "tur turkish",
    "ru": "rus russian",
    "ar": "ara arabic",
    "zh": "zho chi chinese",
    "ja": "jpn japanese",
    "ko": "kor korean",
}
CODES = {name: code for code, names in _OTHER_NAMES.items() for name in names.split()}
