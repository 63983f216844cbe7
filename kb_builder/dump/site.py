"""What an export's header says of its wiki."""

import re
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from kb_builder.dump.compression import BadDump, read_blocks

_HEADER = re.compile(rb"<mediawiki\b.*?(?=<page>|</mediawiki>)", re.DOTALL)
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True)
class Site:
    wiki: str = "enwiki"
    language: str = "en"
    article_url: str | None = None
    capitalises: bool = True
    namespaces: tuple[tuple[int, str], ...] = ()


def read_site(shard: Path) -> Site:
    with closing(read_blocks(shard, b"</page>", size=1 << 16)) as blocks:  # type: ignore[type-var]
        header = _HEADER.search(next(blocks)[0])
    try:
        root = etree.fromstring(header[0] + b"</mediawiki>" if header else b"")
    except etree.XMLSyntaxError:
        raise BadDump(shard, "is not a MediaWiki XML export, or is cut short.") from None
    code = root.get(_LANGUAGE, "en")
    base = root.findtext("{*}siteinfo/{*}base", "")
    return Site(
        wiki=root.findtext("{*}siteinfo/{*}dbname") or f"{code}wiki",
        # Simple English is "en", "en-simple" or, as in its address, "simple".
        language="en" if code == "simple" else code.partition("-")[0].lower(),
        article_url=base.rpartition("/")[0] + "/" if base.startswith("http") else None,
        capitalises=root.findtext("{*}siteinfo/{*}case") != "case-sensitive",
        namespaces=tuple(
            (int(namespace.get("key")), namespace.text)
            for namespace in root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
            if namespace.text
        ),
    )
