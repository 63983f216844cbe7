"""How a list of firms and people words its names and descriptions, as name keys."""

import re

from streamlink.text.english.name_words import COMPANY_SUFFIXES, word_set

# A register's name may end in any of these. "A/S" has the key "a s".
LEGAL_FORMS = COMPANY_SUFFIXES | word_set("aktiengesellschaft kgaa kg sas srl sarl pjsc jsc a s")
# Forms that lists use for one another. "Group" and its like fit a firm of any form.
SAME_FORM = {
    **dict.fromkeys(word_set("co cos companies company corp corporation incorporated kk"), "inc"),
    **dict.fromkeys(word_set("limited plc"), "ltd"),
    **dict.fromkeys(word_set("aktiengesellschaft se"), "ag"),
    **dict.fromkeys(word_set("and group holding holdings"), ""),
}
# News drops these from the end of a firm's name, and they mark no subsidiary.
FILLER_ENDINGS = LEGAL_FORMS | word_set(
    """international worldwide global industries enterprises technologies technology systems
    platforms motor motors communications stores brands wholesale"""
)
# What a register or an exchange puts after a firm's name: "Gap Inc, The", "/DE/", "Class B".
REGISTER_NOTE = re.compile(
    r"(?:(?:, ?|/)the|[ /]/[a-z]{2,3}/?|[ ,-]+(?:cl(?:ass)?\.? [a-c]|adr|common stock))+$",
    re.IGNORECASE,
)
DEGREES = word_set("phd md mba cfa cpa esq obe mbe cbe kbe dbe mp mep msp kc qc frs")
# An office that may stand before a person's name, as name keys.
OFFICE = re.compile(
    r"(?:(?:former|vice|deputy|prime|chief|foreign|finance|rt|right|lt|his|her) )*(?:minister"
    r"|president|excellency|highness|chancellor|secretary|governor|mayor|ambassador|premier|speaker"
    r"|chair(?:man|woman)?|ceo|justice|hon|honou?rable|representative|congress(?:wo)?man|general"
    r"|admiral) (?=\w+ \w)"
)
# A register has the first of each, and the news may have any.
_GIVEN_NAMES = """abraham-abe albert-al alexander-alex andrew-andy anthony-tony benjamin-ben
    bernard-bernie catherine-cathy-kate charles-charlie-chuck christopher-chris daniel-dan-danny
    david-dave deborah-debbie donald-don douglas-doug edward-ed-ted-eddie elizabeth-liz-beth-betsy
    frederick-fred geoffrey-geoff gerald-jerry gregory-greg henry-hank-harry james-jim-jimmy-jamie
    jeffrey-jeff jennifer-jen-jenny john-jack-johnny jonathan-jon joseph-joe joshua-josh
    katherine-kathy-kate-katie kenneth-ken lawrence-larry margaret-meg-maggie matthew-matt
    michael-mike-mick mitchell-mitch nicholas-nick patricia-pat patrick-pat peter-pete philip-phil
    raymond-ray rebecca-becky richard-rick-dick-rich robert-bob-rob-bobby ronald-ron rudolph-rudy
    samuel-sam stephen-steve steven-steve susan-sue theodore-ted thomas-tom-tommy timothy-tim
    virginia-ginni walter-walt william-bill-will-billy"""
_FORMS = [names.split("-") for names in _GIVEN_NAMES.split()]


def other_forms(given_name: str) -> list[str]:
    """The "mike" of "michael", and the other way round."""
    return [
        other
        for formal, *short in _FORMS
        for other in (short if given_name == formal else [formal] * (given_name in short))
    ]


# So many descriptions have these words that sharing one says nothing.
VAGUE_WORDS = """company firm group business maker manufacturer producer provider supplier operator
    services products global international multinational large largest major leading giant chain
    former ex chief executive officer ceo chair chairman chairwoman head director manager founder co
    senior"""
# What the description or the qualifier of an organisation's page calls it.
ORGANISATION = re.compile(
    r"\b(?:compan(?:y|ies)|corporation|conglomerate|manufacturer|(?:auto|car)?maker|airline|bank"
    r"|retailer|firm|business|organi[sz]ation|agency|multinational|chain|brand|group|provider)\b",
    re.IGNORECASE,
)
# Those who hold such a role are likely to have a page, and their namesakes are not.
PUBLIC_ROLE = re.compile(
    r"\b(?:ceo|chief executive(?: officer)?|chair(?:man|woman)?|(?<!vice )president"
    r"|(?:co-?)?founder|(?:prime )?minister|secretary of|senator|governor|chancellor|politician"
    r"|mayor|ambassador|congress(?:wo)?man|official|party leader|(?:show|tv) host|presenter"
    r"|(?<=\bUS )vice president|vice president of the(?= United States| US\b)"
    r"|billionaire|entrepreneur|investor|economist|actor|actress|singer|author|player)\b",
    re.IGNORECASE,
)
FORMER = re.compile(r"\b(?:Former|Ex|Acting|Retired|Longtime|Executive)\b")
# Shows that an ordinary word at the start of a sentence is a firm's name: "Gap said".
AFTER_FIRM = re.compile(r" (?:said|says|announced|reported|agreed|plans|shares|CEO)\b")
# A CRM's "Type" column often holds the relationship instead of the type of entity.
RELATIONSHIPS = word_set(
    """customer client prospect lead partner supplier vendor competitor investor reseller analyst
    integrator press channel installation technology other"""
)
