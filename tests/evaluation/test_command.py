"""`streamlink evaluate`, with the starter KB."""

import json

import pytest
from click.testing import CliRunner

from streamlink.cli.main import streamlink
from streamlink.values.errors import StreamlinkError
from tests.support.mercury_wiki import write_gold

STORIES = [
    "Ministers from [France] and [Germany] met [Ada Quillfeather|] on Monday.",
    "Talks in [Japan|Brazil] with [Zentrovia Labs] ended \x1bc early.",
]


@pytest.fixture(autouse=True)
def gold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_gold(tmp_path / "gold.jsonl", STORIES)


def run(arguments: str):
    command = ["evaluate", "--kb", "starter", *arguments.split()]
    return CliRunner().invoke(streamlink, command, catch_exceptions=False)


def summaries(arguments: str) -> list[dict]:
    return [json.loads(line) for line in run(f"{arguments} --json").stdout.splitlines()]


def test_both_runs_are_scored_against_the_kb_in_use():
    (summary,) = summaries("gold.jsonl --errors")
    values = {name: (row["value"], row["size"]) for name, row in summary["measures"].items()}
    assert values["accuracy"] == (0.8, 5)
    assert values["nil_accuracy"] == (1, 2)
    assert values["candidate_recall"] == (pytest.approx(2 / 3, abs=1e-4), 3)
    assert values["link_recall"] == (0.5, 4)
    error = summary["errors"][-1]
    assert (error["kind"], error["gold"], error["predicted"]) == (
        "not-a-candidate",
        "Brazil",
        "Japan",
    )


def test_each_file_is_scored_alone_and_one_run_can_be_chosen():
    first, second = summaries("gold.jsonl gold.jsonl --spans found")
    assert first == second
    assert "link_f1" in first["measures"]
    assert "accuracy" not in first["measures"]


def test_the_text_lists_errors_without_control_characters():
    output = run("gold.jsonl --spans given --errors").stdout
    assert "not-a-candidate: 1\n    s1:9  gold Brazil, got Japan" in output
    assert "\x1b" not in output


def test_a_run_is_compared_with_a_saved_one_on_the_same_documents_only(tmp_path):
    (tmp_path / "target.txt").write_text("France\nGermany\n")
    run("gold.jsonl --spans given --save run.json")
    (summary,) = summaries("gold.jsonl --spans given --target-kb target.txt --baseline run.json")
    assert summary["measures"]["accuracy"]["gain"] == {"value": 0.2, "low": 0, "high": 0.5}
    write_gold(tmp_path / "other.jsonl", STORIES[:1])
    with pytest.raises(StreamlinkError, match="not run on these gold documents"):
        run("other.jsonl --baseline run.json")


def test_a_newer_saved_run_is_refused(tmp_path):
    (tmp_path / "run.json").write_text('{"format": 2}')
    with pytest.raises(StreamlinkError, match="has format 2"):
        run("gold.jsonl --baseline run.json")


def test_tac_queries_are_answered_in_the_target_kbs_ids_with_other_names_as_context(tmp_path):
    (tmp_path / "wire1.sgm").write_text("<P>Barack Obama went to France. Obama left.</P>")
    queries = "".join(
        f'<query id="q{begin}"><name>{name}</name><docid>wire1</docid>'
        f"<beg>{begin}</beg><end>{begin + len(name) - 1}</end></query>"
        for name, begin in (("France", 24), ("Obama", 32))
    )
    (tmp_path / "queries.xml").write_text(f"<kbpentlink>{queries}</kbpentlink>")
    (tmp_path / "links.tab").write_text("q24\tNIL0009\tGPE\nq32\tE0001\tPER\n")
    (tmp_path / "target.tsv").write_text("E0001\tBarack_Obama\n")
    files = "--answers links.tab --target-kb target.tsv --write-answers out.tab"
    (summary,) = summaries(f"queries.xml --sources . {files}")
    assert summary["measures"]["b_cubed_plus_f1"]["value"] == 1
    written = [line.split("\t")[:3] for line in (tmp_path / "out.tab").read_text().splitlines()]
    assert written == [["q24", "NIL0001", "GPE"], ["q32", "E0001", "PER"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gold.jsonl --save gold.jsonl", "would be overwritten"),
        ("gold.jsonl --answers gold.jsonl", "need --sources"),
        ("gold.jsonl --sources .", "need --answers"),
        ("gold.jsonl --write-answers out.tab --spans found", "spans given"),
    ],
)
def test_wrong_usage_is_refused(arguments, message):
    result = run(arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)
