"""Gold documents and linked articles written as short strings of answers."""

from streamlink.evaluation.gold import GoldDocument, GoldMention


def gold_mention(place: int, answer: str) -> GoldMention:
    """`E1` is in the KB, `out:E1` only in Wikipedia; `NIL1` is in a cluster and `NIL` in none."""
    span = {"start": 2 * place, "end": 2 * place + 1}
    if answer.startswith("NIL"):
        return GoldMention(**span, nil=True, cluster=None if answer == "NIL" else answer)
    return GoldMention(**span, title=answer.removeprefix("out:"), in_kb=answer[0] == "E")


def gold_document(answers: str, **fields) -> GoldDocument:
    """Word i of the text has answer i. `-` leaves a word unlabelled."""
    words = answers.split()
    mentions = [gold_mention(i, answer) for i, answer in enumerate(words) if answer != "-"]
    return GoldDocument(**{"id": "d", **fields}, text="x " * len(words), mentions=mentions)


def decision(place: int, answer: str) -> dict:
    """`E1@0.7` has that confidence, and `E1/E2` had E2 as its other candidate."""
    answer, _, confidence = answer.partition("@")
    chosen, *others = answer.split("/")
    is_nil = chosen.startswith("NIL")
    candidates = [{"id": name, "title": name} for name in others + [chosen] * (not is_nil)]
    return {
        "field": "text",
        "start": 2 * place,
        "end": 2 * place + 1,
        "text": "x",
        "type": "PER",
        "confidence": float(confidence or 1),
        "entity": None if is_nil else {"id": chosen, "title": chosen, "qid": None, "url": None},
        "nil": {"cluster": chosen, "name": "x"} if is_nil else None,
        "explanation": {"candidates": candidates},
    }


def linked_article(answers: str) -> dict:
    words = enumerate(answers.split())
    return {"mentions": [decision(i, answer) for i, answer in words if answer != "-"]}
