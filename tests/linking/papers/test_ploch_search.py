from streamlink.linking.papers.ploch.search import search


def found(kb, key: str) -> dict[str, tuple[float, float]]:
    hits = search(kb, key)
    return {kb.entity(hit.entity).title: (hit.selection_score, hit.popularity) for hit in hits}


def test_a_title_outweighs_a_redirect_and_a_redirect_any_other_name(kb):
    title, redirect = found(kb, "london")["London"], found(kb, "londinium")["London"]
    assert title[0] > redirect[0] > found(kb, "mercury")["Freddie Mercury"][0] > 0


def test_popularity_is_the_share_of_the_names_links(kb):
    shares = {title: popularity for title, (_, popularity) in found(kb, "mercury").items()}
    assert shares == {"Mercury (planet)": 2 / 3, "Freddie Mercury": 1 / 3}


def test_a_misspelt_title_or_redirect_is_found_below_any_exact_name(kb):
    title, redirect = (
        found(kb, "fredie mercury")["Freddie Mercury"],
        found(kb, "londinum")["London"],
    )
    assert 1 > title[0] > redirect[0] > 0
    assert found(kb, "zentrovia") == {}
