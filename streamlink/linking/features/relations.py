"""Features of how a candidate relates to the likely entities of the article's other names."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.compiled.kernel import fastmath_kernel, kernel
from streamlink.linking.candidates import entity_table as e
from streamlink.linking.candidates.entity_table import Entities
from streamlink.linking.candidates.search import SLOT
from streamlink.linking.features.batch_arrays import OPEN, Queries
from streamlink.linking.features.topics import dot, holds
from streamlink.text.lexicon import TOPIC_SIZE, VECTOR_LENGTH

_DAMPING = 0.7
_WALK_STEPS = 4
_EDGES_PER_CANDIDATE = 64


class Relations(NamedTuple):
    local_score: float
    log_local_score: float
    other_names: float
    linked_entities: float
    linked_share: float
    linked_rare_entities: float
    linked_neighbour: float
    shared_in_links: float
    shared_in_link_share: float
    page_rank: float
    named_elsewhere: float
    related_topic: float
    parallel_title: float


RELATION_FEATURES = Relations._fields
_WIDTH = len(RELATION_FEATURES)


class _Graph(NamedTuple):
    """An article's live candidates. Edges join candidates of different names."""

    rows: NDArray[np.int64]
    slots: NDArray[np.int64]
    names: NDArray[np.int64]
    scores: NDArray[np.float32]
    edges: NDArray[np.int32]  # (edges, 2)


@kernel
def relation_features(
    queries: Queries,
    entities: Entities,
    scores: NDArray[np.float32],
    live: NDArray[np.bool_],
) -> NDArray[np.float32]:
    """Returns (rows, len(RELATION_FEATURES)), given each row's probability from local features.

    Only `live` rows get features, and only they are context for the others.
    """
    features = np.zeros((len(scores), _WIDTH), np.float32)
    for article in range(len(queries.name_bounds) - 1):
        first, last = queries.name_bounds[article], queries.name_bounds[article + 1]
        graph, twins = _live_graph(first, last, queries, entities, scores, live)
        links = _link_support(graph, entities)
        ranks = _page_rank(graph)
        shared = _shared_with_others(graph, queries, entities)
        total = 0.0
        for node in range(len(graph.rows)):
            total += graph.scores[node]
        node = 0
        for name in range(first, last):
            own = own_rank = 0.0
            end = node
            while end < len(graph.rows) and graph.names[end] == name:
                own += graph.scores[end]
                own_rank += ranks[end]
                end += 1
            others = max(total - own, 0.0)
            for row in range(queries.row_bounds[name], queries.row_bounds[name + 1]):
                features[row, 0] = scores[row]
                features[row, 1] = np.log(scores[row] + 1e-6)
                features[row, 2] = min(np.log1p(others), 3.0)
            while node < end:
                relations = Relations(
                    local_score=1.0 * features[graph.rows[node], 0],
                    log_local_score=1.0 * features[graph.rows[node], 1],
                    other_names=1.0 * features[graph.rows[node], 2],
                    linked_entities=np.log1p(links[node, 0]),
                    linked_share=links[node, 0] / (others + 1),
                    linked_rare_entities=np.log1p(links[node, 1]),
                    linked_neighbour=min(links[node, 2], 1.0),
                    shared_in_links=np.sqrt(shared[node, 0] / np.sqrt(others + 1)),
                    shared_in_link_share=shared[node, 1],
                    page_rank=ranks[node] / (own_rank + 1e-6),
                    named_elsewhere=min(twins[node], 1.0),
                    related_topic=shared[node, 2],
                    parallel_title=shared[node, 3] / np.sqrt(others + 1),
                )
                for column in range(_WIDTH):
                    features[graph.rows[node], column] = relations[column]
                node += 1
    return features


@kernel
def _live_graph(
    first: int,
    last: int,
    queries: Queries,
    entities: Entities,
    scores: NDArray[np.float32],
    live: NDArray[np.bool_],
) -> tuple[_Graph, NDArray[np.float64]]:
    """Also returns, for each candidate, the scores that its entity has under other names."""
    most = queries.row_bounds[last] - queries.row_bounds[first]
    rows, slots, names = (
        np.zeros(most, np.int64),
        np.zeros(most, np.int64),
        np.zeros(most, np.int64),
    )
    weights = np.zeros(most, np.float32)
    count = 0
    for name in range(first, last):
        for row in range(queries.row_bounds[name], queries.row_bounds[name + 1]):
            if live[row] and queries.rows[row, SLOT] >= 0:
                rows[count], slots[count], names[count] = row, queries.rows[row, SLOT], name
                weights[count] = scores[row]
                count += 1

    # A sparse table makes most probes end at once. An entity's likeliest candidate stands for it.
    table = np.zeros(table_size(8 * count), np.uint32)
    node_at, totals = np.zeros(len(table), np.int32), np.zeros(len(table), np.float32)
    places = np.zeros(count, np.int64)
    for node in range(count):
        number = np.uint32(max(entities.numbers[slots[node]], 1))
        place = places[node] = slot_of(table, number)
        if table[place] == 0 or weights[node] > weights[node_at[place]]:
            table[place], node_at[place] = number, node
        totals[place] += weights[node]
    edges = np.zeros((_EDGES_PER_CANDIDATE * count, 2), np.int32)
    twins, joined_to = np.zeros(count, np.float64), np.zeros(count, np.int64)
    edge = 0
    for node in range(count):
        twins[node] = totals[places[node]] - weights[node]
        parts, room = entities.parts[slots[node]], edge + _EDGES_PER_CANDIDATE
        for link in range(parts[e.IN_LINKS], parts[e.TERMS]):
            place = slot_of(table, entities.pool[link])
            if table[place] and edge < room:
                other = node_at[place]
                if names[other] != names[node] and joined_to[other] != node + 1:
                    joined_to[other] = node + 1
                    edges[edge, 0], edges[edge, 1] = node, other
                    edge += 1
    return _Graph(rows[:count], slots[:count], names[:count], weights[:count], edges[:edge]), twins


@kernel
def _link_support(graph: _Graph, entities: Entities) -> NDArray[np.float64]:
    """Returns (candidates, 3): the scores of linked candidates summed plainly, with hubs
    counting less, and for the names just before and after. Either end may record a link."""
    support = np.zeros((len(graph.rows), 3), np.float64)
    for edge in range(len(graph.edges)):
        for end in range(2):
            node, other = graph.edges[edge, end], graph.edges[edge, 1 - end]
            score = graph.scores[other] / 2
            support[node, 0] += score
            support[node, 1] += score / np.sqrt(1 + entities.facts[graph.slots[other], 0] / 8)
            if abs(graph.names[node] - graph.names[other]) == 1:
                support[node, 2] += score
    return support


@kernel
def _page_rank(graph: _Graph) -> NDArray[np.float64]:
    """A walk that restarts at, and steps toward, candidates in proportion to their scores."""
    count = len(graph.rows)
    ranks, moved, pull = np.zeros(count), np.zeros(count), np.zeros(count)
    for edge in range(len(graph.edges)):
        for end in range(2):
            pull[graph.edges[edge, end]] += np.sqrt(graph.scores[graph.edges[edge, 1 - end]])
    for _ in range(_WALK_STEPS):
        for node in range(count):
            ranks[node] = (1 - _DAMPING) * graph.scores[node] + _DAMPING * moved[node]
            moved[node] = 0
        for edge in range(len(graph.edges)):
            for end in range(2):
                node, other = graph.edges[edge, end], graph.edges[edge, 1 - end]
                moved[other] += ranks[node] * np.sqrt(graph.scores[other]) / (pull[node] + 1e-9)
    return ranks


@kernel
def _shared_with_others(graph: _Graph, queries: Queries, entities: Entities) -> NDArray[np.float64]:
    """Returns (candidates, 4), each against the score-weighted candidates of the other names:
    cosine of in-links, share of in-links in common, cosine of topics, and added title words."""
    count = len(graph.rows)
    starts = np.zeros(count + 1, np.int64)
    for node in range(count):
        parts = entities.parts[graph.slots[node]]
        in_links = parts[e.OUT_LINKS] - parts[e.IN_LINKS]
        starts[node + 1] = starts[node] + in_links + (parts[e.END] - parts[e.TITLE]) // 2
    table = np.zeros(table_size(starts[count]), np.uint32)
    mass = np.zeros(len(table) + 1, np.float32)
    places = np.zeros(starts[count], np.int32)
    topic = np.zeros(TOPIC_SIZE, np.float32)
    for node in range(count):
        parts, name, at = entities.parts[graph.slots[node]], graph.names[node], starts[node]
        own = queries.words[queries.word_bounds[name] : queries.word_bounds[name + 1]]
        for link in range(parts[e.IN_LINKS], parts[e.OUT_LINKS]):
            places[at] = slot_of(table, entities.pool[link])
            table[places[at]] = entities.pool[link]
            at += 1
        for word in range(parts[e.TITLE], parts[e.END], 2):
            places[at] = len(table)  # a word of the name itself says nothing
            if not holds(own, entities.pool[word]):
                places[at] = slot_of(table, entities.pool[word])
                table[places[at]] = entities.pool[word]
            at += 1
        _spread(graph, node, 1.0, entities, starts, places, mass, topic)

    shared = np.zeros((count, 4), np.float64)
    first = 0
    while first < count:
        last = first
        while last < count and graph.names[last] == graph.names[first]:
            last += 1
        if queries.settled[graph.names[first]] == OPEN:
            for node in range(first, last):
                _spread(graph, node, -1.0, entities, starts, places, mass, topic)
            length = (np.sqrt(dot(topic, topic)) + 0.1 * VECTOR_LENGTH) * VECTOR_LENGTH
            for node in range(first, last):
                parts = entities.parts[graph.slots[node]]
                in_links = parts[e.OUT_LINKS] - parts[e.IN_LINKS]
                cosine = common = title = np.float32(0)
                for at in range(starts[node], starts[node] + in_links):
                    cosine += mass[places[at]]
                    common += min(mass[places[at]] * np.float32(25), np.float32(1))
                for at in range(starts[node] + in_links, starts[node + 1]):
                    title += np.sqrt(max(mass[places[at]], np.float32(0)))
                shared[node, 0] = max(cosine, 0.0) / np.sqrt(in_links + 1)
                shared[node, 1] = common / (in_links + 1)
                shared[node, 2] = dot(entities.topics[graph.slots[node]], topic) / length
                shared[node, 3] = title
            for node in range(first, last):
                _spread(graph, node, 1.0, entities, starts, places, mass, topic)
        first = last
    return shared


@fastmath_kernel
def _spread(
    graph: _Graph,
    node: int,
    sign: float,
    entities: Entities,
    starts: NDArray[np.int64],
    places: NDArray[np.int32],
    mass: NDArray[np.float32],
    topic: NDArray[np.float32],
) -> None:
    """Adds a candidate's in-links, title words and topic to the article's, or takes them out."""
    slot, score = graph.slots[node], np.float32(sign * graph.scores[node])
    in_links = entities.parts[slot, e.OUT_LINKS] - entities.parts[slot, e.IN_LINKS]
    weight = np.float32(score / np.sqrt(in_links + 1))
    for at in range(starts[node], starts[node] + in_links):
        mass[places[at]] += weight
    for at in range(starts[node] + in_links, starts[node + 1]):
        mass[places[at]] += score
    mass[-1] = 0
    for i in range(TOPIC_SIZE):
        topic[i] += score * entities.topics[slot, i]
