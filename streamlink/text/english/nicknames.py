"""The other names by which a person goes: short given names, and handles on social media."""

import re

# A short form that is only the start of its name, such as "Fred", needs no entry.
_GIVEN_NAMES = """
    abigail abby, albert bert, alexander sandy sasha, andrew andy drew, anthony tony,
    barbara barb babs, bernard bernie, catherine cathy kate katie, charles charlie chuck,
    christopher kit, cynthia cindy, daniel danny, david dave, deborah debbie, donald donnie,
    dorothy dot dottie, edward eddie ned ted teddy, elizabeth beth betsy betty liz lizzie,
    eugene gene, francis frank, francisco paco, frederick freddie, gerald gerry jerry,
    harold hal harry, henry hank harry, jacob jake, james jamie jim jimmy, jennifer jenny,
    jerome jerry, john jack johnny, jose pepe, joseph joe joey, judith judy,
    katherine kate kathy katie, kathleen kate kathy, kenneth kenny, lawrence larry,
    leonard lenny, louis lou, margaret maggie meg peggy, michael mick mickey mike,
    nathaniel nate, nathan nate, nicholas nick, patricia patty trish, patrick paddy,
    peter pete, philip phil, randolph randy, randall randy, rebecca becky,
    richard dick rick ricky, robert bob bobby robbie, ronald ronnie, samuel sammy,
    sandra sandy, stephen steve, steven steve, susan sue susie, terence terry,
    theodore ted teddy, thomas tom tommy, timothy timmy, victoria vicky, vincent vinny,
    walter wally, william bill billy liam willie, zachary zack
"""
NICKNAMES = frozenset(
    pair
    for formal, *short in map(str.split, _GIVEN_NAMES.split(","))
    for nickname in short
    for pair in ((formal, nickname), (nickname, formal))
)

# One word that no spelling of a name would give: it starts small, or has a capital or "_" inside.
_HANDLE = re.compile(r"@\w+|(?=\w{7,20}$)(?:[a-z]\w+|\w{3,}(?:[a-z][A-Z]|_)\w+)")
_AROUND_NAME = re.compile(r"^(?:(?:the)?real|iam|senator|sen|rep|gov|mayor|dr)|official$")
_NO_LETTER = re.compile(r"[\W\d_]")


def names_in_handle(name: str) -> list[str]:
    """Each key of two words for which a handle such as "realAdaLee" may stand. Others give none."""
    if not _HANDLE.fullmatch(name):
        return []
    letters = _NO_LETTER.sub("", name.lower()[:30])
    return [
        f"{word[:place]} {word[place:]}"
        for word in dict.fromkeys((letters, _AROUND_NAME.sub("", letters)))
        for place in range(2, len(word) - 1)
    ]
