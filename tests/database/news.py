"""Records for the database's tests."""

import random
from datetime import UTC, datetime, timedelta

from streamlink.database.columns import as_time
from tests.support.stream.outputs import cluster, linked, mention

START = datetime(2026, 3, 1, tzinfo=UTC)


def at(day: float) -> str:
    return as_time(START + timedelta(days=day))


def article(identifier, *ids, day=0.0, **fields):
    """It names each id, as `Name of ID`."""
    mentions = [mention(f"Name of {each}", each) for each in ids]
    return linked(identifier, *mentions, **{"published": at(day), **fields})


def withdrawal(identifier, revision="withdrawn"):
    return linked(identifier, revision=revision, withdrawn=True)


def merged(old, new, revision=1):
    record = cluster(old, merged_into=new, articles=0, revision=revision)
    if not new.startswith("NIL"):
        record["entity"] = {"id": new, "qid": None, "title": f"Title of {new}", "url": None}
    return record


def eventful_stream(seed: int, length: int, breadth: int = 12) -> tuple[list[dict], list[dict]]:
    """Articles with corrections, relinkings and withdrawals; and clusters with every change."""
    rng = random.Random(seed)
    nils = [f"NIL-{n}" for n in range(breadth)]
    known = [f"Q{n}" for n in range(breadth // 2)]
    articles, clusters = [], []
    for step in range(length):
        identifier = f"a{rng.randrange(max(0, step - 30), step + 1) // 2}"
        revision = str(rng.randint(1, 4))
        record = article(
            identifier,
            *rng.choices(nils + known, k=rng.randrange(6)),
            day=rng.uniform(0, 4),
            revision=revision,
            story=rng.choice([None, "s1", "s2", f"s{step}"]),
            kb_edits=rng.randrange(3),
            text=f"Text {step}",
        )
        for entity in record["entities"]:
            entity["name"] += rng.choice(["", " the Younger"])
            entity["ids"] = rng.choice([[], [f"own:{entity['id']}"]])
        if rng.random() < 0.1:
            record["published"] = None
        articles.append(withdrawal(identifier, revision) if rng.random() < 0.12 else record)
        subject = rng.choice(nils)
        plain = cluster(subject, revision=step, name=f"Cluster {step % 3}", aliases=["Other name"])
        changes = [
            merged(subject, rng.choice(nils + known), step),
            merged(*rng.sample(known, 2), step),
            cluster(subject, revision=step, articles=0, rejected=True),
        ]
        if rng.random() < 0.5:
            clusters.append(rng.choice(changes) if rng.random() < 0.4 else plain)
    return articles, clusters
