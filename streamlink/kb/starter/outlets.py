"""The starter's news agencies, broadcasters and papers, by the short names that credits use."""

from functools import cache

from streamlink.kb.starter.build import starter_entries

OUTLET_KIND = "media outlet"


@cache
def outlets_by_short_name() -> dict[str, str]:
    """Maps each alias of one word to its outlet's title."""
    outlets = (entry for entry in starter_entries() if entry.kind == OUTLET_KIND)
    return {name: outlet.title for outlet in outlets for name in outlet.aliases if " " not in name}
