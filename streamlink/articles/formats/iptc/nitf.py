"""IPTC's News Industry Text Format: one article a document."""

from collections.abc import Iterator
from typing import Any

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.document import Document, Item
from streamlink.articles.formats.iptc.tree import Element, first, line, parse, prose
from streamlink.articles.records.dates import is_date, read_date

_TAKEN_BACK = ("canceled", "cancelled", "withheld")
_NOT_THE_STORY = ("head", "body.head", "body.end", "hedline", "media", "note")


def read(document: Document) -> Iterator[Item]:
    root = parse(document)
    if root.tag != "nitf":
        raise BadArticle(f"this is not NITF: its root is <{root.tag:.40}>")
    earlier = first(root, "head/docdata/@management-doc-idref")
    earlier_status = (first(root, "head/docdata/@management-idref-status") or "").lower()
    fields = nitf_fields(root)
    yield Item("", fields)
    # A document can also take back an earlier one, which has another id.
    if earlier not in (None, fields["id"]) and earlier_status in _TAKEN_BACK:
        notice = {"id": earlier, "pubstatus": earlier_status, "updated": fields["updated"]}
        yield Item("the earlier document", notice)


def nitf_fields(nitf: Element) -> dict[str, Any]:
    status = (first(nitf, "head/docdata/@management-status") or "").lower()
    release = first(nitf, "head/docdata/date.release/@norm")
    issued = first(nitf, "head/docdata/date.issue/@norm")
    changes = filter(is_date, [issued, *nitf.xpath("head/revision-history/@norm")])
    numbers = [first(nitf, f"head/docdata/du-key/@{name}") for name in ("generation", "version")]
    title = line(nitf.find(".//hl1")) or line(nitf.find("head/title"))
    abstract = prose(nitf.find("body/body.head/abstract"))
    fields = {
        "id": first(nitf, "head/docdata/doc-id/@id-string"),
        "revision": ".".join(filter(None, numbers)),
        "published": issued
        or first(nitf, "head/pubdata/@date.publication", ".//story.date/@norm")
        or release,
        "updated": max(changes, key=read_date, default=None),
        "pubstatus": status,
        "embargoed": release,
        "language": first(nitf, "body/@xml:lang", "@xml:lang"),
        "title": title,
    }
    for block in list(nitf.iter("body.content", "bq", "credit")):
        block.tag = "div"
    text = prose(nitf, *_NOT_THE_STORY).removeprefix(f"{title}\n\n") or abstract
    return fields | {"text": text if text or title else None}
