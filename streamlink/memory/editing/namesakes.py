"""Keeps a split in force after one of its halves has become an entity.

The ranker then links the name to that entity in any article, since it knows nothing of the split.
"""

from msgspec.structs import replace

from streamlink.memory.clusters.cluster import Observation
from streamlink.memory.clusters.store import ClusterStore
from streamlink.memory.editing.views import entities_apart, survivor
from streamlink.text.name_variants import core_of
from streamlink.values.evidence import NameEvidence, Story


def with_namesakes(
    story: Story | None, names: list[NameEvidence], seen: Observation, store: ClusterStore
) -> Story | None:
    """Gives a NIL antecedent to each linked name whose article fits the other half better."""
    namesakes = {
        index: replace(name, entity=None, confidence=1.0)
        for index, name in enumerate(names)
        if name.entity and _is_other_half(name, seen, store)
    }
    if not namesakes:
        return story
    story = story or Story([], {}, {}, b"")
    return replace(story, antecedents=story.antecedents | namesakes)


def _is_other_half(name: NameEvidence, seen: Observation, store: ClusterStore) -> bool:
    core, get = core_of(name), store.clusters.get
    if store.entries.get(core) is None:  # most linked names, which spares the search for variants
        return False
    matches = store.index.matches(name, core, seen)
    return bool(matches) and name.entity in entities_apart(survivor(matches[0][1], get), get)
