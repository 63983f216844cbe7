"""What tells languages apart. The lists are model-written.

They leave out words that English shares with another language ("in", "die", "per", "son") and the
particles of names ("de", "van", "der", "al"), since English news is full of those.
"""

_ENGLISH = (
    "the and that with from this said says been were which their they would but not its his she "
    "who after about than more into when what there other could should you your our it of against "
    "between during while because before out up new year years people first two"
)
ENGLISH_WORDS = frozenset(_ENGLISH.split())

_FUNCTION_WORDS = {
    "de": "und das ist nicht mit sich auf für ein eine einen einem einer im dem auch wird werden "
    "nach bei aus dass sind wurde über zum zur vor wie noch haben sie es um gibt gegen beim vom",
    "fr": "les et est une un dans pour que qui sur pas au aux avec ce cette sont été ont à en il "
    "elle ses sa mais leur après nous ne se être selon contre d'un d'une d’un d’une lors",
    "es": "que en los las por con una un para es se su sus como más pero este esta fue ha han "
    "sobre entre también desde según está y lo tras ya sin hasta durante contra",
    "pt": "que em os não uma um para com por é ao aos na nas nos mais foi são pelo pela seu sua "
    "como está também após sobre entre à já nesta neste diz se e o contra",
    "it": "che il è con una un gli nel nella dei delle alla sono anche più ha hanno si sul sulla "
    "ma stato dopo tra questo essere lo e ai dal dalla della ed contro",
    "ca": "que els les amb una un és però aquest aquesta més ha han pel dels també està seva i en",
    "ro": "și şi în cu pe că este pentru din sunt mai fost au să nu ale după unui acest un o",
    "nl": "het een en dat niet zijn voor op aan ook naar bij heeft wordt werd uit maar dit zich "
    "deze hij hebben worden nog om tegen volgens",
    "sv": "och att är som på för med inte har av till ett en det från om sig kan efter också i",
    "da": "og er som på med ikke har af til et en det fra om sig kan efter også blev være i",
    "no": "og er som på med ikke har av til et en det fra om seg kan etter også ble være å i",
    "fi": "ja että ei oli ovat myös mutta kun joka sekä mukaan hän ole jälkeen vuonna sen kanssa",
    "et": "ja et ei oli ka kui aga mis ning oma seda ütles kes või pärast selle",
    "pl": "się nie że jest w z na i jak przez po od dla oraz który która został są już ale tym",
    "cs": "se že je na v z ve pro jako který která jsou byl podle ale také při od po být jeho",
    "sk": "sa že je na v z vo ako ktorý ktorá sú bol podľa ale aj pri od po byť jeho",
    "hr": "je se u i na za su koji koja što nije će od kako bi ali iz nakon kao biti te",
    "hu": "az és hogy nem egy meg volt szerint már csak még után között pedig mint azt lesz",
    "tr": "ve bir bu için ile olarak daha çok olan sonra gibi kadar dedi göre ise ancak ilgili",
    "id": "yang dan ini itu dengan untuk dari dalam tidak akan pada juga ke oleh telah adalah",
    "vi": "của và là có được trong cho các với không những một đã người này để tại về",
    "tl": "ang ng mga sa na ay nang si ito hindi kung siya ayon noong",
    "sw": "na ya wa kwa katika za kuwa cha hiyo kwamba kutoka baada huo vya",
}
LANGUAGES_OF_WORD: dict[str, list[str]] = {}
for _language, _words in _FUNCTION_WORDS.items():
    for _word in _words.split():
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
