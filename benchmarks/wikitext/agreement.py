"""The links that our reader and mwparserfromhell each find, and how far they agree."""

from collections import Counter

import mwparserfromhell

from kb_builder.dump.site import Site
from kb_builder.wikitext.markup import without_verbatim
from kb_builder.wikitext.reader import WikitextReader

Pages = list[tuple[Site, str, str]]  # with title and text


def our_links(reader: WikitextReader, text: str) -> list[str]:
    return [title for title, _, _ in reader.links(without_verbatim(text))]


def peer_links(reader: WikitextReader, text: str) -> list[str]:
    """Targets go through our title rules, which the peer does not have."""
    links = mwparserfromhell.parse(text).filter_wikilinks()
    targets = (reader.targets.article(without_verbatim(str(link.title))) for link in links)
    return list(filter(None, targets))


def compare(pages: Pages, differences: bool) -> None:
    totals: Counter[str] = Counter()
    for site, title, text in pages:
        reader = WikitextReader(site)
        ours, theirs = Counter(our_links(reader, text)), Counter(peer_links(reader, text))
        totals["both"] += (ours & theirs).total()
        for side, extra in (("ours", ours - theirs), ("peer", theirs - ours)):
            totals[side] += extra.total()
            if extra and differences:
                print(f"only {side}, in {title}: {extra.total()}, such as {list(extra)[:3]}")
    print("\n| found by both | only ours | only mwparserfromhell | agreement |\n|---|---|---|---|")
    agreement = totals["both"] / totals.total()
    print(f"| {totals['both']:,} | {totals['ours']} | {totals['peer']} | {agreement:.3%} |")
