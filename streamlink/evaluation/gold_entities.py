"""Finds gold entities in the KB in use, which decides where NIL is the right answer."""

from collections.abc import Sequence

from msgspec.structs import replace

from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.kb.store import KnowledgeBase


def gold_numbers(mention: GoldMention, kb: KnowledgeBase) -> list[int]:
    """The entities that are right for a mention: none if NIL is the right answer.

    There are two where its title and its QID lead to different entities; the title's is first.
    """
    if mention.nil:
        return []
    found = [kb.number_of_title(mention.title)] if mention.title else []
    found += [kb.number_of(public_id) for public_id in (mention.qid, mention.id) if public_id]
    return [number for number in dict.fromkeys(found) if number is not None]


def locate(documents: Sequence[GoldDocument], kb: KnowledgeBase) -> list[GoldDocument]:
    """Copies of the documents whose mentions have `in_kb` and `entities` as this KB has them."""

    def located(mention: GoldMention) -> GoldMention:
        entities = tuple(kb.entity(number).id for number in gold_numbers(mention, kb))
        return replace(mention, in_kb=bool(entities), entities=entities)

    return [
        replace(document, mentions=[located(mention) for mention in document.mentions])
        for document in documents
    ]
