"""Both papers' systems, trained by the command and run by the Linker."""

import json

import pytest
from click.testing import CliRunner

from benchmarks.papers import __main__ as benchmark
from streamlink import Linker
from streamlink.cli.main import streamlink
from streamlink.linking.coreference.spelling import MAX_NAME_LENGTH
from streamlink.linking.ranking.ranker import read_model, write_model
from streamlink.values.errors import StreamlinkError
from tests.support.engine.models import assert_every_array_is_checked
from tests.support.mercury_wiki import STORIES, gold_line, write_gold

PLANET = "The [Sun] hid [Venus] and the planet [Mercury]."
SINGER = "In [London], [Queen] sang with [Mercury]."


@pytest.fixture
def train(mercury_folder, tmp_path):
    def trained(*options: str, stories=STORIES * 3):
        gold, model = write_gold(tmp_path / "gold.jsonl", stories), tmp_path / "model"
        arguments = ["train", gold, "--kb", mercury_folder, "--out", model, *options]
        result = CliRunner().invoke(streamlink, map(str, arguments), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return model

    return trained


def article(marked: str) -> dict:
    line = gold_line(marked, marked)
    spans = [[mention["start"], mention["end"]] for mention in line.pop("mentions")]
    return {**line, "spans": spans}


def last_mentions(kb, model, *marked: str, **options) -> list[dict]:
    with Linker.open(kb, model=model, **options) as linker:
        return [record["mentions"][-1] for record in linker.link_many(map(article, marked))]


@pytest.mark.parametrize("ranker", ["ploch", "hit"])
def test_context_decides_and_an_unknown_name_is_nil(train, mercury_folder, ranker):
    model = train("--ranker", ranker)
    planet, singer, unknown = last_mentions(mercury_folder, model, PLANET, SINGER, "[Bo Larkin]")
    assert planet["entity"]["title"] == "Mercury (planet)"
    assert singer["entity"]["title"] == "Freddie Mercury"
    assert unknown["nil"]["name"] == "Bo Larkin"
    assert 0.5 < singer["confidence"] < 1


@pytest.mark.parametrize("ranker", ["ploch", "hit"])
def test_any_article_links_alike_alone_or_in_a_batch_on_another_kb(train, ranker):
    articles = [
        {"title": "London calls France", "text": "Paris and the United Nations (UN) replied."},
        {"text": "nothing here has a name"},
        {"text": "Zentrovia met Barack Obama. Obama left."},
    ]
    with Linker.open("starter", model=train("--ranker", ranker), explain=True) as linker:
        together = linker.link_many(articles, remember=False)
        assert together == [linker.link(one, remember=False) for one in articles]
    assert together[0]["mentions"][0]["explanation"]["candidates"][0]["title"] == "London"


def test_a_ploch_model_has_only_the_chosen_features(train, mercury_folder):
    model = train("--ranker", "ploch", "--features", "SFP,EC")
    (mention,) = last_mentions(mercury_folder, model, SINGER, explain=True)
    first, second = mention["explanation"]["candidates"]
    assert first["features"] == {"SFP": 0.3333, "EC": pytest.approx(3**-0.5, abs=1e-4)}
    assert first["score"] > second["score"]


def test_hit_links_only_to_the_target_kb_and_labels_the_rest(train, mercury_folder, tmp_path):
    (tmp_path / "target.txt").write_text("Sun\nE0002\tMercury (planet)\n")
    model = train("--ranker", "hit", "--target-kb", tmp_path / "target.txt")
    acronym = "The Zentrovia Rock Club ([ZRC])"
    planet, *nils = last_mentions(
        mercury_folder, model, PLANET, SINGER, "[Freddie Mercury]", acronym
    )
    assert planet["entity"]["title"] == "Mercury (planet)"
    names = [mention["nil"]["name"] for mention in nils]
    assert names == ["Freddie Mercury", "Freddie Mercury", "Zentrovia Rock Club"]
    assert nils[0]["nil"]["cluster"] == nils[1]["nil"]["cluster"] != nils[2]["nil"]["cluster"]


def write_tac(folder, stories) -> list:
    """One query a document, for its "Mercury". Returns the arguments that name the files."""
    (folder / "sources").mkdir()
    ids, queries, answers = {"Mercury (planet)": "E1", "Freddie Mercury": "E2"}, "", ""
    for number, story in enumerate(stories):
        line = gold_line("", story)
        (folder / f"sources/d{number}.sgm").write_text(f"<DOC><P>{line['text']}</P></DOC>")
        queries += f'<query id="q{number}"><name>Mercury</name><docid>d{number}</docid></query>'
        (answer,) = (ids[m["title"]] for m in line["mentions"] if m.get("title") in ids)
        answers += f"q{number}\t{answer}\n"
    (folder / "queries.xml").write_text(f"<kbpentlink>{queries}</kbpentlink>")
    (folder / "links.tab").write_text(answers)
    (folder / "target.tsv").write_text("".join(f"{i}\t{title}\n" for title, i in ids.items()))
    options = ["--sources", folder / "sources", "--answers", folder / "links.tab"]
    return [folder / "queries.xml", *options, "--target-kb", folder / "target.tsv"]


@pytest.mark.parametrize("ranker", [["ploch", "--features", "EC"], ["hit"], ["default"]])
def test_tac_queries_train_with_the_other_names_as_context(mercury_folder, tmp_path, ranker):
    """Ploch's EC is 0 for every candidate of a name that stands alone."""
    tac = [*write_tac(tmp_path, STORIES * 3), "--kb", mercury_folder]
    for command in (
        ["train", *tac, "--out", tmp_path / "model", "--ranker", *ranker],
        ["evaluate", *tac, "--model", tmp_path / "model", "--json"],
    ):
        result = CliRunner().invoke(streamlink, map(str, command), catch_exceptions=False)
        assert result.exit_code == 0, result.output
    assert json.loads(result.stdout)["measures"]["accuracy"]["value"] > 0.8


def test_the_cross_validation_runs_on_tac_files(mercury_folder, tmp_path, monkeypatch, capsys):
    queries, _, sources, _, answers, *target = write_tac(tmp_path, STORIES * 4)
    options = ["--kb", mercury_folder, "--folds", 2, "--systems", "ploch", "hit"]
    arguments = ["papers", "--tac", queries, sources, answers, *target, *options]
    monkeypatch.setattr("sys.argv", list(map(str, arguments)))
    benchmark.main()
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines()[2:]]
    assert len(rows) == len(benchmark.FEATURE_SETS) + 1
    assert float(rows[-2][1]) > 80 and float(rows[-1][1]) > 80


def test_below_hits_threshold_a_name_is_labelled_by_its_top_candidate(train, mercury_folder):
    folder = train("--ranker", "hit")
    model = read_model(folder)
    model.arrays["scorer.threshold"][...] = 1e9
    write_model(model, folder)
    (mention,) = last_mentions(mercury_folder, folder, "[Londinium]")
    assert (mention["entity"], mention["nil"]["name"]) == (None, "London")


@pytest.mark.parametrize(
    ("options", "stories", "message"),
    [
        (["--ranker", "ploch", "--features", "BOW,XY"], STORIES, "features are BOW, SFP"),
        (["--ranker", "hit"], STORIES[:1], "Only 3 gold names"),
    ],
)
def test_what_cannot_be_fitted_is_refused(train, options, stories, message):
    with pytest.raises(StreamlinkError, match=message):
        train(*options, stories=stories)


@pytest.mark.parametrize("ranker", ["ploch", "hit"])
def test_every_array_is_checked_and_a_long_name_is_cut(train, mercury_folder, ranker):
    folder = train("--ranker", ranker)
    assert_every_array_is_checked(mercury_folder, folder)
    (mention,) = last_mentions(mercury_folder, folder, f"[{'Mercury ' * 100}Club]")
    assert len(mention["nil"]["name"]) <= MAX_NAME_LENGTH


def test_hits_weights_are_matched_by_name(train, mercury_folder):
    folder = train("--ranker", "hit")
    model, expected = read_model(folder), last_mentions(mercury_folder, folder, PLANET, SINGER)
    reordered = model._replace(
        settings=model.settings | {"features": model.settings["features"][::-1]},
        arrays=model.arrays | {"scorer.weights": model.arrays["scorer.weights"][::-1]},
    )
    write_model(reordered, folder)
    assert last_mentions(mercury_folder, folder, PLANET, SINGER) == expected
