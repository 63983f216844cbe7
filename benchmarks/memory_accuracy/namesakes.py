"""Gives pairs of unrelated real people one invented name, and sees whether they stay apart."""

import random
from collections import defaultdict

from streamlink import Linker
from streamlink.text.name_key import name_key

ROUNDS = 5
PAIRS = 40  # in each round, so that most of an article's other names stay real


def namesake_rates(documents, kb):
    """Returns the pairs tried, the share kept apart, and the share of rejoining articles."""
    apart, rejoined = [], []
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        pairs = unrelated_pairs(documents, chance)
        names = {person: name for pair in pairs for name in [invented(chance)] for person in pair}
        clusters = clusters_of_people(documents, names, kb)
        apart += [not set(clusters[one]) & set(clusters[other]) for one, other in pairs]
        for found in clusters.values():
            rejoined += [cluster in found[:place] for place, cluster in enumerate(found) if place]
    return len(apart), sum(apart) / len(apart), sum(rejoined) / len(rejoined)


def person_of(mention):
    return (mention.referent or mention.cluster) if mention.type == "PER" else None


def unrelated_pairs(documents, chance):
    """People named in full, whose articles have no person in common."""
    company, named_in_full = defaultdict(set), {}
    for document in documents:
        people = set(filter(None, map(person_of, document.mentions)))
        for mention in document.mentions:
            if person := person_of(mention):
                company[person] |= people
                if " " in document.text[mention.start : mention.end]:
                    named_in_full[person] = True
    people = list(named_in_full)
    chance.shuffle(people)
    pairs = zip(people[::2], people[1::2], strict=False)
    return [(one, other) for one, other in pairs if not company[one] & company[other]][:PAIRS]


def invented(chance):
    syllables = [chance.choice("bdgklmnprstvz") + chance.choice("aeiou") for _ in range(6)]
    return f"{''.join(syllables[:3])} {''.join(syllables[3:])}{chance.choice('nrsk')}".title()


def clusters_of_people(documents, names, kb):
    """For each renamed person, the cluster that each of their articles gave them."""
    renamed = [rename(document, names) for document in documents]
    clusters = defaultdict(list)
    with Linker.open(kb) as linker:
        records = linker.link_many([article for article, _ in renamed])
        merged = {cluster["id"]: cluster["merged_into"] for cluster in linker.memory.clusters()}
    for (_, people), record in zip(renamed, records, strict=True):
        found = {}
        for person, mention in zip(people, record["mentions"], strict=True):
            cluster = (mention["entity"] or {}).get("id") or mention["nil"]["cluster"]
            while merged.get(cluster):
                cluster = merged[cluster]
            found[person, cluster] = True
        for person, cluster in found:
            if person is not None:
                clusters[person].append(cluster)
    return clusters


def rename(document, names):
    """The article with new names, and the renamed person behind each span, if any."""
    text, position, spans, people = "", 0, [], []
    for mention in sorted(document.mentions, key=lambda mention: mention.span):
        if mention.start < position:
            continue
        written, person = document.text[mention.start : mention.end], person_of(mention)
        if person in names:
            written = names[person] if " " in name_key(written) else names[person].split()[1]
        text += document.text[position : mention.start]
        spans.append([len(text), len(text) + len(written)])
        people.append(person if person in names else None)
        text, position = text + written, mention.end
    text += document.text[position:]
    article = {
        "id": str(document.id),
        "published": document.published,
        "text": text,
        "spans": spans,
    }
    return article, people
