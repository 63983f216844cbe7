"""`train` on a few corrected articles. The texts are model-written."""

import json

import pytest
from click.testing import CliRunner

from streamlink import Linker, StreamlinkError
from streamlink.cli.main import streamlink
from streamlink.linking.ranking.ranker import read_model, write_model
from streamlink.values.records import referent_id
from tests.support.mercury_wiki import gold_line

# An article, a name in it, and what the user makes of that name.
CORRECTIONS = [
    ("Temples joined the heritage list kept in Paris.", "Paris", "UNESCO"),
    ("Shares of Zentrovia rose after a deal with Microsoft.", "Zentrovia", "Intel"),
    ("Barack Obama won the village raffle again.", "Barack Obama", None),
    ("Floods closed the roads around Berlin for a week.", "Berlin", None),
    ("Rebels rejected an offer from Kenya to host talks.", "Kenya", "Nairobi"),
    ("Engineers at Orvane Mills tested a new airliner.", "Orvane Mills", "Boeing"),
]
RIGHT_ALREADY = [
    "Tourists queued at museums in Paris all summer.",
    "A marathon through Paris drew record crowds.",
    "Barack Obama gave a speech in Berlin about democracy.",
    "Kenya's Senate passed the budget.",
]


def train(folder, documents):
    (folder / "gold.jsonl").write_text("\n".join(map(json.dumps, documents)))
    arguments = ["train", folder / "gold.jsonl", "--kb", "starter", "--out", folder / "model"]
    result = CliRunner().invoke(streamlink, map(str, arguments), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return folder / "model"


def link(texts, model=None):
    with Linker.open("starter", model=model, include_text=True) as linker:
        return linker.link_many(texts)


def titles(record):
    return {m["text"]: m["entity"] and m["entity"]["title"] for m in record["mentions"]}


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    records = link([text for text, *_ in CORRECTIONS] + RIGHT_ALREADY)
    for record, (_, name, title) in zip(records, CORRECTIONS, strict=False):
        assert titles(record)[name] != title
        (mention,) = (each for each in record["mentions"] if each["text"] == name)
        mention["entity"] = title and (mention["entity"] or {}) | {"title": title}
    return records, train(tmp_path_factory.mktemp("corrected"), records)


def test_every_correction_holds_and_what_was_right_stays(corrected):
    records, model = corrected
    assert list(map(titles, link([r["text"] for r in records], model))) == list(
        map(titles, records)
    )


def test_one_correction_reaches_its_story_but_not_other_news(corrected):
    same, other = link(
        [
            "More temples joined the heritage list in Paris.",
            "Bakers in Paris held their yearly contest.",
        ],
        corrected[1],
    )
    assert (titles(same), titles(other)) == ({"Paris": "UNESCO"}, {"Paris": "Paris"})


def test_two_corrections_that_agree_hold_in_any_news_though_only_they_are_labelled(tmp_path):
    marked = [
        "Shares of [Zentrovia|Intel] fell in Tokyo.",
        "Peru and Chile sued [Zentrovia|Intel].",
    ]
    model = train(tmp_path, [gold_line(text, text) for text in marked])
    assert titles(link(["Workers at Zentrovia went on strike."], model)[0]) == {
        "Zentrovia": "Intel"
    }
    assert not (model / "tagger.npz").exists()


@pytest.mark.parametrize(
    "marked",
    [
        "Fans of [Brazil] cheered as [Brazil|Peru] scored, and [Brazil] slept late.",
        "[Barack Obama] spoke. [Obama|] barked, and [Obama|Barack Obama] fed him.",
        "The [European Central Bank] met, and the [Bank|World Bank] lent more.",
        "[Deutsche Bank] hired a firm. [Deutsche|] sells paper.",
    ],
)
def test_one_mention_of_a_name_can_be_corrected_alone(tmp_path, marked):
    line = gold_line("a", marked)
    with Linker.open("starter", model=train(tmp_path, [line])) as linker:
        spans = [[mention["start"], mention["end"]] for mention in line["mentions"]]
        record = linker.link({"text": line["text"], "spans": spans})
    linked = [mention["entity"] and mention["entity"]["title"] for mention in record["mentions"]]
    assert linked == [mention.get("title") for mention in line["mentions"]]


def test_a_name_that_the_tagger_missed_is_learned(tmp_path):
    line = gold_line("a", "[Gap|Walmart] fell after weak sales in [Ohio], [Peru] and [Japan].")
    assert "Gap" not in titles(link([line["text"]])[0])
    assert titles(link([line["text"]], train(tmp_path, [line]))[0])["Gap"] == "Walmart"


def test_only_a_name_that_was_mostly_missed_gets_a_learned_prior(corrected):
    taught = read_model(corrected[1]).settings["taught"]
    assert list(taught["zentrovia"].values()) == [1]
    assert list(taught["paris"].values()) == [0]
    assert "microsoft" not in taught


def test_damaged_corrections_are_refused(corrected, tmp_path):
    model = read_model(corrected[1])
    model.settings["corrections"]["trust"] = 7
    write_model(model, tmp_path)
    with pytest.raises(StreamlinkError, match="is damaged"):
        link([], tmp_path)


@pytest.mark.parametrize(
    ("earlier", "marked"),
    [
        ("Barack Obama", "[Obama|] judged the marrow contest at the village fete."),
        ("Angela Merkel", "[Merkel|Barack Obama] judged the marrow contest at the village fete."),
        ("Vera Orvelle", "[Orvelle|Barack Obama] judged the marrow contest at the village fete."),
    ],
)
def test_an_earlier_full_name_does_not_overrule_a_correction(tmp_path, earlier, marked):
    line = gold_line("a", marked)
    texts = [f"{earlier} will open the village fete and see its marrow contest.", line["text"]]
    first, second = link(texts)
    assert referent_id(second["mentions"][0]) == referent_id(first["mentions"][0])
    _, second = link(texts, train(tmp_path, [line]))
    assert list(titles(second).values()) == [line["mentions"][0].get("title")]


def test_a_gold_nil_still_joins_the_cluster_of_its_full_name(tmp_path):
    line = gold_line("a", "[Orvelle|] judged the marrow contest at the village fete.")
    texts = ["Ada Orvelle will open the village fete and see its marrow contest.", line["text"]]
    _, second = link(texts, train(tmp_path, [line]))
    assert second["mentions"][0]["nil"]["name"] == "Ada Orvelle"
