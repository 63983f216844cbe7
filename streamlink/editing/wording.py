"""Decisions and their effects, in sentences."""

from streamlink.stream.relink import Relinked
from streamlink.values.decisions import DROP, NIL, EditorDecision
from streamlink.values.records import EntityRef, NilCluster

_SENTENCES = {
    "ignore": "{name!r} is never a mention",
    "correct": "{name!r} in {articles} is {target}",
    "merge": "{name!r} ({subject}) is merged into {target}",
    "split": "{articles} left {name!r} ({subject}) for {target}",
    "reject": "{name!r} ({subject}) is rejected",
    "promote": "{name!r} ({subject}) is {target}",
}
_TARGETS = {NIL: "NIL", DROP: "no mention"}


def describe(decision: EditorDecision) -> str:
    target, entity = decision.target or "", decision.entity
    sentence = _SENTENCES[decision.action].format(
        name=decision.names[0],
        subject=decision.subject,
        articles=", ".join(decision.articles),
        target=f"{entity['title']} ({target})" if entity else _TARGETS.get(target, target),
    )
    return f"Undone: {sentence}" if decision.undone else sentence


def describe_namesake(entity: EntityRef) -> str:
    return (
        f"The KB also has {entity['title']} ({entity['id']}). "
        "If that is the same, undo this and promote the cluster as that entity."
    )


def describe_relinking(relinked: Relinked) -> list[str]:
    said = [f"Published articles sent to be linked again: {relinked.sent:,}"]
    if relinked.gone:
        said.append(f"Left as they are, since their input cannot be sent again: {relinked.gone:,}")
    return said


def label(record: NilCluster) -> str:
    return f"{record['name']!r} ({record['id']})"
