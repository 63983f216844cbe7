"""Model-written articles that follow the fixtures' news, and meet what the release remembered."""


def _article(identifier, text, **fields):
    return {"id": identifier, "published": "2026-03-03T09:00:00Z", "text": text, **fields}


# Each with the full name of the person whom it means.
FOLLOW_UPS = {
    "Chidi Okafor": _article("surname", "The dockers will end their port strike, Okafor said."),
    "Ottilie Brandvold": _article("full-name", "Ottilie Brandvold will bake more rye bread."),
    "Marta Velloso": _article("merged", "Marta Velloso thanked the orchestra and its conductor."),
}

OUTDATED = [
    _article("version", "Judge Wendel Ashgrove adjourned the trial.", revision="9"),
    _article("time", "Pilot Cosima Verhagel took off.", updated="2026-03-02T10:30:00Z"),
    _article("until", "Banker Piers Underhay was arrested in Paris.", revision="3"),
    _article("since", "Coach Tobias Merriwold resigned after the match.", revision="3"),
    _article("cancelled", "Mayor Osric Fenwold raised the bus fares.", revision="1"),
]

# It replaces version 10, which alone named Ilse Tammeraid.
CORRECTION = _article("version", "The court in London gave no verdict.", revision="11")


def first_cluster(record: dict) -> str:
    return next(mention["nil"]["cluster"] for mention in record["mentions"] if mention["nil"])


def live_clusters(clusters) -> dict[str, dict]:
    """By name, without those that were merged or deleted."""
    return {each["name"]: each for each in clusters if each and not each["merged_into"]}
