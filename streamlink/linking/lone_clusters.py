"""NIL clusters that do not come from the memory."""

from collections.abc import Sequence

from streamlink.linking.engine import Draft
from streamlink.memory.clusters.cluster import cluster_id, lone_cluster_id
from streamlink.text.name_key import name_key
from streamlink.values.evidence import Evidence
from streamlink.values.records import NilRef


def lone_clusters(evidence: Evidence) -> list[NilRef | None]:
    """The clusters that an article's NIL names would found in an empty memory."""
    return [
        None
        if name.entity
        else {"cluster": lone_cluster_id(name, evidence.article), "name": name.name}
        for name in evidence.names
    ]


def apply_nil_labels(drafts: Sequence[Draft], nils: list[list[NilRef | None]]) -> None:
    """Under a ranker with its own rule, the names with one label are one cluster."""
    for draft, references in zip(drafts, nils, strict=True):
        for index, name in enumerate(draft.found.names):
            if name.nil_label is not None and name.entity is None:
                cluster = cluster_id(name_key(name.nil_label), "")
                references[index] = {"cluster": cluster, "name": name.nil_label}
