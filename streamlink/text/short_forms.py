"""Shorter forms of a name key."""

COMPANY_SUFFIXES = frozenset(
    "ab ag and as asa bhd bv co companies company corp corporation cos gmbh group holding holdings "  # noqa: SIM905
    "inc incorporated kk limited llc llp lp ltd nl nv oy oyj plc pte pty sa spa".split()
)
PERSON_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
CONNECTORS = frozenset(
    {"of", "and", "for", "the", "on", "in", "to", "de", "du", "des", "la", "del", "di", "da"}
)


def without_suffixes(key: str, suffixes: frozenset[str]) -> str:
    """Drops trailing words such as "corp" or "jr", but never the first word."""
    head, _, last = key.rpartition(" ")
    while head and last in suffixes:
        key = head
        head, _, last = key.rpartition(" ")
    return key


def acronyms(key: str) -> set[str]:
    """The initials of a name of several words, with and without its connectors."""
    words = key.split()
    every = "".join(word[0] for word in words)
    main = "".join(word[0] for word in words if word not in CONNECTORS)
    return {initials for initials in (every, main) if len(initials) > 1}
