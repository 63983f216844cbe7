"""Single-pass clustering of articles into stories, in compiled code.

Every article appends a row to a ring: its story as it stands with that article. So the newest row
of a story is the story, an active one never leaves the ring, and dropping rows undoes them.
"""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.compiled.prefetch import prefetch
from streamlink.text.story_terms import (
    FACETS,
    NAME,
    PERSON,
    facet_of,
    hash_of,
    pack_heaviest,
    weight_of,
)

# The columns of a row's facts. Rows are numbered from 1, so 0 is no row.
STORY, ARTICLES, LENGTH, EARLIEST, LATEST, PREVIOUS, IS_REPLACED = range(7)
FACTS = 7
CENTROID_TERMS = 48
POSTED_TERMS = 12  # a story is found by its heaviest terms
HASHES = 2**17
UNDATED = -(2**62)
_LENGTH_UNIT = 1 / 1024

_THRESHOLD = 0.22
_DEFINING_ARTICLES = 8  # later ones leave the centroid alone, so that a story cannot drift
_MOST_WORDS_PER_NAMES = 2.0  # common wording counts for at most this much of what names count
_NAMELESS = 0.7  # of the similarity of an article that has no names
_FACET_SWING = 0.4  # a facet multiplies the similarity by 0.8 if it differs, and up to 1.2
# A term that this share of the feed's stories began with counts half. A young feed is taken to
# have had some more stories, without the term.
_COMMON_SHARE, _PRIOR_STORIES = 0.02, 500
_MOST_STEPS = 24  # rows that are visited for one term
_MOST_CANDIDATES = 8
_TABLE = 256
_OURS, _THEIRS, _SHARED = range(3)

Facts = NDArray[np.int64]  # (rows, FACTS)
Centroids = NDArray[np.uint32]  # (rows, CENTROID_TERMS) story terms
# (rows, POSTED_TERMS) for each of a row's first terms, the row before it with that hash. A posting
# is a row's number times POSTED_TERMS, plus the term's place.
Postings = NDArray[np.int64]
# (HASHES + 1, 2) each hash's newest posting, and the stories in the ring that began with it. The
# last row counts all stories.
Hashes = NDArray[np.int64]
_NEWEST, _STORIES = range(2)


@kernel
def assign(
    facts: Facts,
    centroids: Centroids,
    postings: Postings,
    by_hash: Hashes,
    number: int,
    size: int,
    window: int,
    time: int,
    terms: bytes,
    story: int,
    may_choose: bool,
    may_exist: bool,
) -> int:
    """Appends row `number` for an article, and returns its story. The last `size` rows count.

    If it may choose, it joins the most similar story. Otherwise, or if none is similar enough, it
    joins `story`.
    """
    own = np.frombuffer(terms, np.uint32)[:CENTROID_TERMS]
    count = len(own)
    # The article's terms come first, and a centroid's are added after them.
    hashes = np.empty(2 * CENTROID_TERMS, np.uint32)
    facets = np.empty(len(hashes), np.uint8)
    weights = np.zeros(len(hashes), np.float32)
    is_common = np.empty(count, np.bool_)
    table, places = np.zeros(_TABLE, np.uint32), np.full(_TABLE, -1, np.int64)
    for place in range(count):
        term = hashes[place] = hash_of(own[place])
        share = by_hash[term % HASHES, _STORIES] / (by_hash[-1, _STORIES] + _PRIOR_STORIES)
        weights[place] = weight_of(own[place]) / (1 + (share / _COMMON_SHARE) ** 2)
        facets[place], is_common[place] = facet_of(own[place]), share > _COMMON_SHARE
        slot = slot_of(table, hashes[place])
        table[slot], places[slot] = term, place
    oldest, joined = max(1, number - size), 0
    if may_choose:
        best, sums = _THRESHOLD, np.empty((3, FACETS))
        found = _candidates(
            facts, centroids, postings, by_hash, hashes[:count], weights, oldest, window, time
        )
        for other in found:
            centroid = centroids[other % len(facts)]
            similarity = _similarity(centroid, table, places, facets, weights, is_common, sums)
            if similarity > best:
                best, joined = similarity, other
    elif may_exist:
        for other in range(number - 1, oldest - 1, -1):
            if facts[other % len(facts), STORY] == story:
                joined = other
                break
    row, centroid = facts[number % len(facts)], centroids[number % len(facts)]
    before = joined % len(facts)
    for column in range(FACTS):
        row[column] = facts[before, column] if joined else 0
    if not joined:
        row[STORY], row[EARLIEST], row[LATEST] = story, UNDATED, UNDATED
    if time != UNDATED and _is_near(facts, number % len(facts), time, window):
        row[EARLIEST] = time if row[EARLIEST] == UNDATED else min(row[EARLIEST], time)
        row[LATEST] = max(row[LATEST], time)
    row[ARTICLES] += 1
    row[PREVIOUS] = joined
    if row[ARTICLES] > _DEFINING_ARTICLES:
        for place in range(CENTROID_TERMS):
            centroid[place] = centroids[before, place]
    else:
        for earlier in centroids[before, : CENTROID_TERMS if joined else 0]:
            place = places[slot_of(table, np.uint32(hash_of(earlier)))]
            if place < 0:
                place, count = count, count + 1
            hashes[place], facets[place] = hash_of(earlier), facet_of(earlier)
            weights[place] += weight_of(earlier) * row[LENGTH] * _LENGTH_UNIT
        row[LENGTH] = pack_heaviest(hashes, facets, weights[:count], centroid) / _LENGTH_UNIT
    _file(facts, centroids, postings, by_hash, number, oldest)
    _count(facts, centroids, by_hash, number - size, -1)
    return int(row[STORY])


@kernel
def _candidates(
    facts: Facts,
    centroids: Centroids,
    postings: Postings,
    by_hash: Hashes,
    hashes: NDArray[np.uint32],
    weights: NDArray[np.float32],
    oldest: int,
    window: int,
    time: int,
) -> NDArray[np.int64]:
    """The rows of the stories near in time whose posted terms have most weight in common."""
    most = len(hashes) * _MOST_STEPS
    numbers, shared = np.empty(most, np.int64), np.zeros(most, np.float32)
    seen, seen_at = np.zeros(table_size(most), np.uint32), np.empty(table_size(most), np.int64)
    chains = np.zeros(len(hashes), np.int64)
    for place in range(len(hashes)):
        if weights[place] > _THRESHOLD / 8:
            chains[place] = by_hash[hashes[place] % HASHES, _NEWEST]
    count = 0
    # All chains take a step together, so that their reads from memory overlap.
    for _ in range(_MOST_STEPS):
        for place in range(len(hashes)):
            if chains[place] >= oldest * POSTED_TERMS:
                row = chains[place] // POSTED_TERMS % len(facts)
                prefetch(postings, row)
                prefetch(centroids, row)
                prefetch(facts, row)
        for place in range(len(hashes)):
            number, column = divmod(chains[place], POSTED_TERMS)
            if number < oldest:
                continue
            row = number % len(facts)
            chains[place], term = postings[row, column], centroids[row, column]
            is_live = hash_of(term) == hashes[place] and not facts[row, IS_REPLACED]
            if is_live and _is_near(facts, row, time, window):
                slot = slot_of(seen, np.uint32(row + 1))
                if not seen[slot]:
                    seen[slot], seen_at[slot], numbers[count] = row + 1, count, number
                    count += 1
                shared[seen_at[slot]] += weights[place] * weight_of(term)
    best = np.empty(_MOST_CANDIDATES, np.int64)
    for rank in range(_MOST_CANDIDATES):
        top = 0
        for at in range(count):
            top = at if shared[at] > shared[top] else top
        if count == 0 or shared[top] < _THRESHOLD / 4:
            return best[:rank]
        best[rank], shared[top] = numbers[top], 0
    return best


@borrowing_kernel
def _is_near(facts: Facts, row: int, time: int, window: int) -> bool:
    earliest, latest = facts[row, EARLIEST], facts[row, LATEST]
    return bool(
        time == UNDATED or latest == UNDATED or earliest - window <= time <= latest + window
    )


@borrowing_kernel
def _similarity(
    centroid: NDArray[np.uint32],
    table: NDArray[np.uint32],
    places: NDArray[np.int64],
    facets: NDArray[np.uint8],
    weights: NDArray[np.float32],
    is_common: NDArray[np.bool_],
    sums: NDArray[np.float64],
) -> float:
    """The dot product, which needs shared names, times how well who, when and how many agree.

    `table` and `places` find the article's terms by hash. `sums` (3, FACETS) is working space.
    """
    for facet in range(FACETS):
        sums[_OURS, facet] = sums[_THEIRS, facet] = sums[_SHARED, facet] = 0
    has_names = False
    for place in range(len(is_common)):
        has_names |= facets[place] == NAME or facets[place] == PERSON
        sums[_OURS, facets[place]] += 0 if is_common[place] else weights[place] ** 2
    names = words = 0.0
    for term in centroid:
        place, weight = places[slot_of(table, np.uint32(hash_of(term)))], weight_of(term)
        product = weight * weights[place] if place >= 0 else 0.0
        if place >= 0 and (facets[place] == NAME or facets[place] == PERSON):
            names += product
        else:
            words += product
        if place < 0 or not is_common[place]:
            sums[_THEIRS, facet_of(term)] += weight**2
            sums[_SHARED, facet_of(term)] += product
    if has_names:
        similarity = names + min(words, _MOST_WORDS_PER_NAMES * names)
    else:
        similarity = _NAMELESS * words
    for facet in range(PERSON, FACETS):
        lengths = np.sqrt(sums[_OURS, facet] * sums[_THEIRS, facet])
        if lengths > 0:
            similarity *= 1 + _FACET_SWING * (min(1.0, sums[_SHARED, facet] / lengths) - 0.5)
    return similarity


@borrowing_kernel
def _file(
    facts: Facts,
    centroids: Centroids,
    postings: Postings,
    by_hash: Hashes,
    number: int,
    oldest: int,
) -> None:
    """Makes a row count, in place of its story's last one."""
    row = number % len(facts)
    facts[row, IS_REPLACED] = False
    if facts[row, PREVIOUS] >= oldest:
        facts[facts[row, PREVIOUS] % len(facts), IS_REPLACED] = True
    for column in range(POSTED_TERMS):
        if centroids[row, column]:
            at = hash_of(centroids[row, column]) % HASHES
            postings[row, column] = by_hash[at, _NEWEST]
            by_hash[at, _NEWEST] = number * POSTED_TERMS + column
    _count(facts, centroids, by_hash, number, 1)


@borrowing_kernel
def _count(facts: Facts, centroids: Centroids, by_hash: Hashes, number: int, step: int) -> None:
    """Only a story's first article counts, so that a large story's own terms stay rare."""
    if number > 0 and facts[number % len(facts), ARTICLES] == 1:
        by_hash[-1, _STORIES] += step
        for term in centroids[number % len(facts)]:
            if term:
                by_hash[hash_of(term) % HASHES, _STORIES] += step


@kernel
def file_rows(
    facts: Facts,
    centroids: Centroids,
    postings: Postings,
    by_hash: Hashes,
    first: int,
    end: int,
) -> None:
    """Makes loaded rows count."""
    for number in range(first, end):
        _file(facts, centroids, postings, by_hash, number, first)


@kernel
def drop_rows(
    facts: Facts,
    centroids: Centroids,
    postings: Postings,
    by_hash: Hashes,
    first: int,
    end: int,
    size: int,
) -> None:
    """Undoes the newest rows. The ring must still hold the `size` rows before them."""
    for number in range(end - 1, first - 1, -1):
        row = number % len(facts)
        _count(facts, centroids, by_hash, number - size, 1)
        _count(facts, centroids, by_hash, number, -1)
        for column in range(POSTED_TERMS - 1, -1, -1):
            if centroids[row, column]:
                by_hash[hash_of(centroids[row, column]) % HASHES, _NEWEST] = postings[row, column]
        if facts[row, PREVIOUS] >= max(1, number - size):
            facts[facts[row, PREVIOUS] % len(facts), IS_REPLACED] = False
