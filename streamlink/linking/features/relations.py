"""Features of how a candidate relates to the likely entities of the article's other groups."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.compiled.kernel import fastmath_kernel, kernel
from streamlink.linking.candidates import entity_table as e
from streamlink.linking.candidates.entity_table import Entities
from streamlink.linking.candidates.rows import SLOT
from streamlink.linking.features.batch_arrays import OPEN, BatchArrays
from streamlink.linking.features.table import FEATURES, LOCAL_FEATURES, RelationFeatures, put
from streamlink.linking.features.topics import contains, dot
from streamlink.text.lexicon import TOPIC_SIZE, VECTOR_LENGTH

_DAMPING = 0.7
_WALK_STEPS = 4
_EDGES_PER_CANDIDATE = 64
_FIRST = len(LOCAL_FEATURES)
_LOCAL_SCORE, _LOG_LOCAL_SCORE, _OTHER_NAMES = map(
    FEATURES.index, ("local_score", "log_local_score", "other_names")
)
_LINKED, _LINKED_RARE, _LINKED_NEIGHBOUR = range(3)  # the columns of `_link_support`
_LINK_COSINE, _LINK_SHARE, _TOPIC_COSINE, _TITLE_WORDS = range(4)  # of `_shared_with_others`
_SAME_COUNTRY, _OTHER_COUNTRY, _FELLOW_TEAMS, _TEAMS = range(4)  # of `_fellows`
_MOST_FELLOWS = 64  # nodes on either side, which bounds the work in a very long article


class _Graph(NamedTuple):
    """An article's live candidates. Edges join candidates of different groups."""

    rows: NDArray[np.int64]  # (nodes,) each node's row in the batch
    slots: NDArray[np.int64]  # (nodes,)
    groups: NDArray[np.int64]  # (nodes,) ascending
    scores: NDArray[np.float32]  # (nodes,) local scores
    edges: NDArray[np.int32]  # (edges, 2)


@kernel
def fill_relations(
    features: NDArray[np.float32],
    batch: BatchArrays,
    entities: Entities,
    scores: NDArray[np.float32],
    live: NDArray[np.bool_],
) -> None:
    """Writes the last columns of (rows, FEATURES), given each row's local probability.

    Only `live` rows get more than their scores, and only they are context for the others.
    """
    for article in range(len(batch.group_bounds) - 1):
        first, last = batch.group_bounds[article], batch.group_bounds[article + 1]
        graph, elsewhere = _live_graph(first, last, batch, entities, scores, live)
        links = _link_support(graph, entities)
        ranks = _page_rank(graph)
        shared = _shared_with_others(graph, batch, entities)
        fellows = _fellows(graph, entities)
        total = 0.0
        for node in range(len(graph.rows)):
            total += graph.scores[node]
        node = 0
        for group in range(first, last):
            own = own_rank = 0.0
            end = node
            while end < len(graph.rows) and graph.groups[end] == group:
                own += graph.scores[end]
                own_rank += ranks[end]
                end += 1
            others = max(total - own, 0.0)
            other_names = min(np.log1p(others), 3.0)
            for row in range(batch.row_bounds[group], batch.row_bounds[group + 1]):
                for column in range(_FIRST, features.shape[1]):
                    features[row, column] = 0  # training fills a batch more than once
                features[row, _LOCAL_SCORE] = scores[row]
                features[row, _LOG_LOCAL_SCORE] = np.log(scores[row] + 1e-6)
                features[row, _OTHER_NAMES] = other_names
            while node < end:
                out = features[graph.rows[node]]
                relations = RelationFeatures(
                    local_score=out[_LOCAL_SCORE],
                    log_local_score=out[_LOG_LOCAL_SCORE],
                    other_names=out[_OTHER_NAMES],
                    linked_entities=np.log1p(links[node, _LINKED]),
                    linked_share=links[node, _LINKED] / (others + 1),
                    linked_rare_entities=np.log1p(links[node, _LINKED_RARE]),
                    linked_neighbour=min(links[node, _LINKED_NEIGHBOUR], 1.0),
                    shared_in_links=np.sqrt(shared[node, _LINK_COSINE] / np.sqrt(others + 1)),
                    shared_in_link_share=shared[node, _LINK_SHARE],
                    page_rank=ranks[node] / (own_rank + 1e-6),
                    named_elsewhere=min(elsewhere[node], 1.0),
                    related_topic=shared[node, _TOPIC_COSINE],
                    parallel_title=shared[node, _TITLE_WORDS] / np.sqrt(others + 1),
                    same_country=np.sqrt(fellows[node, _SAME_COUNTRY] / (others + 1)),
                    other_country=fellows[node, _OTHER_COUNTRY] / (others + 1),
                    fellow_teams=np.sqrt(fellows[node, _FELLOW_TEAMS] / (others + 1)),
                    other_teams=np.sqrt(fellows[node, _TEAMS] / (others + 1)),
                )
                put(out, _FIRST, relations)
                node += 1


@kernel
def _live_graph(
    first: int,
    last: int,
    batch: BatchArrays,
    entities: Entities,
    scores: NDArray[np.float32],
    live: NDArray[np.bool_],
) -> tuple[_Graph, NDArray[np.float64]]:
    """The graph of groups `first` to `last`, and (nodes,) each entity's score in other groups."""
    most = batch.row_bounds[last] - batch.row_bounds[first]
    rows, slots = np.zeros(most, np.int64), np.zeros(most, np.int64)
    groups, weights = np.zeros(most, np.int64), np.zeros(most, np.float32)
    count = 0
    for group in range(first, last):
        for row in range(batch.row_bounds[group], batch.row_bounds[group + 1]):
            if live[row] and batch.rows[row, SLOT] >= 0:
                rows[count], slots[count], groups[count] = row, batch.rows[row, SLOT], group
                weights[count] = scores[row]
                count += 1

    # The table is kept sparse so that most probes end at once. It holds each entity's best node.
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
    elsewhere, joined_to = np.zeros(count, np.float64), np.zeros(count, np.int64)
    edge = 0
    for node in range(count):
        elsewhere[node] = totals[places[node]] - weights[node]
        parts, room = entities.parts[slots[node]], edge + _EDGES_PER_CANDIDATE
        for link in range(parts[e.IN_LINKS], parts[e.TERMS]):
            place = slot_of(table, entities.pool[link])
            if table[place] and edge < room:
                other = node_at[place]
                if groups[other] != groups[node] and joined_to[other] != node + 1:
                    joined_to[other] = node + 1
                    edges[edge, 0], edges[edge, 1] = node, other
                    edge += 1
    graph = _Graph(rows[:count], slots[:count], groups[:count], weights[:count], edges[:edge])
    return graph, elsewhere


@kernel
def _link_support(graph: _Graph, entities: Entities) -> NDArray[np.float64]:
    """Returns (nodes, 3): the scores of linked candidates summed plainly, with hubs
    counting less, and for the groups just before and after. Either end may record a link."""
    support = np.zeros((len(graph.rows), 3), np.float64)
    for edge in range(len(graph.edges)):
        for end in range(2):
            node, other = graph.edges[edge, end], graph.edges[edge, 1 - end]
            score = graph.scores[other] / 2
            support[node, _LINKED] += score
            popularity = entities.facts[graph.slots[other], e.POPULARITY]
            support[node, _LINKED_RARE] += score / np.sqrt(1 + popularity / 8)
            if abs(graph.groups[node] - graph.groups[other]) == 1:
                support[node, _LINKED_NEIGHBOUR] += score
    return support


@kernel
def _fellows(graph: _Graph, entities: Entities) -> NDArray[np.float64]:
    """Returns (nodes, 4): the scores of the other groups' candidates, by country and by sport."""
    count = len(graph.rows)
    countries, teams = np.zeros(count, np.float32), np.zeros(count, np.float32)
    for node in range(count):
        facts = entities.facts[graph.slots[node]]
        countries[node] = facts[e.COUNTRY]
        if e.TEAM <= facts[e.KIND] <= e.NATIONAL_TEAM:
            teams[node] = facts[e.KIND] * 100 + facts[e.SPORT]
    sums = np.zeros((count, 4), np.float64)
    for node in range(count):
        same = other = fellow = any_team = np.float32(0)
        for near in range(max(node - _MOST_FELLOWS, 0), min(node + _MOST_FELLOWS, count)):
            score = graph.scores[near] * (graph.groups[near] != graph.groups[node])
            same += score * (countries[near] == countries[node])
            other += score * (countries[near] != 0)
            fellow += score * (teams[near] == teams[node])
            any_team += score * (teams[near] != 0)
        if countries[node]:
            sums[node, _SAME_COUNTRY], sums[node, _OTHER_COUNTRY] = same, other - same
        sums[node, _FELLOW_TEAMS], sums[node, _TEAMS] = fellow if teams[node] else 0, any_team
    return sums


@kernel
def _page_rank(graph: _Graph) -> NDArray[np.float64]:
    """(nodes,) ranks of a walk that restarts at nodes, and steps toward them, by their scores."""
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
def _shared_with_others(
    graph: _Graph, batch: BatchArrays, entities: Entities
) -> NDArray[np.float64]:
    """Returns (nodes, 4), each against the score-weighted candidates of the other groups:
    cosine of in-links, share of in-links in common, cosine of topics, and added title words."""
    count = len(graph.rows)
    # `mass` sums the nodes' scores by in-link and title word. `places` has each node's slots
    # in it, from `starts`. A group is taken out of the sums while its own nodes are measured.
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
        parts, group, at = entities.parts[graph.slots[node]], graph.groups[node], starts[node]
        own = batch.words[batch.word_bounds[group] : batch.word_bounds[group + 1]]
        for link in range(parts[e.IN_LINKS], parts[e.OUT_LINKS]):
            places[at] = slot_of(table, entities.pool[link])
            table[places[at]] = entities.pool[link]
            at += 1
        for word in range(parts[e.TITLE], parts[e.END], 2):
            places[at] = len(table)  # a word of the name itself says nothing
            if not contains(own, entities.pool[word]):
                places[at] = slot_of(table, entities.pool[word])
                table[places[at]] = entities.pool[word]
            at += 1
        _add_to_sums(graph, node, 1.0, entities, starts, places, mass, topic)

    shared = np.zeros((count, 4), np.float64)
    first = 0
    while first < count:
        last = first
        while last < count and graph.groups[last] == graph.groups[first]:
            last += 1
        if batch.settled[graph.groups[first]] == OPEN:
            for node in range(first, last):
                _add_to_sums(graph, node, -1.0, entities, starts, places, mass, topic)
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
                shared[node, _LINK_COSINE] = max(cosine, 0.0) / np.sqrt(in_links + 1)
                shared[node, _LINK_SHARE] = common / (in_links + 1)
                shared[node, _TOPIC_COSINE] = (
                    dot(entities.topics[graph.slots[node]], topic) / length
                )
                shared[node, _TITLE_WORDS] = title
            for node in range(first, last):
                _add_to_sums(graph, node, 1.0, entities, starts, places, mass, topic)
        first = last
    return shared


@fastmath_kernel
def _add_to_sums(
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
