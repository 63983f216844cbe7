"""The editors' decisions among a KB's edits."""

from collections import defaultdict
from collections.abc import Sequence

from streamlink.kb.edits.log import Edit
from streamlink.values.decisions import ClusterChange, EditorDecision


class StandingDecisions:
    """Groups the standing decisions: ignored names, corrections, and changes to clusters."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self.ignored: set[str] = set()  # keys of names
        self.corrections: dict[str, dict[str, EditorDecision]] = defaultdict(dict)  # by article
        self.about_clusters: list[ClusterChange] = []
        self.removed = {edit.id for edit in edits if edit.action == "remove"}
        # Changes with any edit of an entity, even one that arrives after a newer edit.
        self.checksum = sum(edit.version for edit in edits if not edit.decision) % 2**62
        for edit in edits:
            if (decision := edit.decision) is None:
                continue
            if not decision.is_about_names:
                self.about_clusters.append(ClusterChange(edit.version, decision))
            elif decision.action == "ignore" and not decision.undone:
                self.ignored.add(decision.subject)
            elif decision.articles and decision.names and not decision.undone:
                self.corrections[decision.articles[0]][decision.subject] = decision
