import sys

import orjson
import pytest
from click.testing import CliRunner

from streamlink.cli.commands.tail import command
from streamlink.stream.kafka.topics import Topics
from tests.support.programs import ROOT, Background
from tests.support.stream.kafka import produce, unique_topics
from tests.support.stream.outputs import cluster, create_topics, linked, mention, sent, tombstone
from tests.support.stream.workers import STREAMLINK

OBAMA, PARIS = mention("Barack Obama", "Q76"), mention("Paris", "Q90", "LOC", confidence=0.4)
ORVELLE = mention("Tamsin Orvelle", "NIL-b")


@pytest.fixture(scope="module")
def tail(broker):
    topics = unique_topics()
    create_topics(broker, topics)
    produce(broker, topics.nil_clusters, [sent(cluster("NIL-b", merged_into="NIL-a"))])
    records = [linked("both", OBAMA, PARIS), linked("nil", ORVELLE), linked("none")]
    records[0]["entities"][0] |= {"kind": "politician", "ids": ["crm:1", "erp:9"]}
    changes = [sent(linked("both", PARIS, revision="2")), tombstone("nil", "2")]
    produce(broker, topics.output, [*map(sent, records * 2), *changes])

    def run(*options):
        arguments = ["--broker", broker, "--output-topic", topics.output, "--no-follow", *options]
        result = CliRunner().invoke(command, arguments, catch_exceptions=False)
        run.stderr = result.stderr
        return [orjson.loads(line) for line in result.stdout.splitlines()]

    return run


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], ["both 1", "nil 1", "none 1", "both 2", "nil 2"]),
        (["--entity", "Q76"], ["both 1", "both 2"]),
        (["--entity", "barack obama", "--entity", "Q1"], ["both 1", "both 2"]),
        (["--entity", "NIL-b"], ["nil 1", "nil 2"]),
        (["--entity", "ERP:9"], ["both 1", "both 2"]),
        (["--kind", "politician"], ["both 1", "both 2"]),
        (["--kind", "politician", "--entity", "Q90"], []),
        (["--kind", "sports team"], []),
        (["--nil"], ["nil 1", "nil 2"]),
        (["--type", "loc"], ["both 1", "both 2"]),
        (["--type", "LOC", "--min-confidence", "0.5"], []),
    ],
)
def test_filters_pass_an_article_with_its_corrections_and_withdrawal(tail, options, expected):
    assert [f"{record['id']} {record['revision']}" for record in tail(*options)] == expected


def test_it_warns_of_a_name_that_no_article_or_the_kb_knows(tail):
    tail("--entity", "Obama", "--entity", "crm:1", "--entity", "NIL-b", "--type", "LOC")
    [warning] = tail.stderr.splitlines()
    assert "no article so far" in warning and "'Obama'" in warning

    assert tail("--kb", "starter", "--entity", "Kenya", "--entity", "Georgiaa") == []
    [warning] = tail.stderr.splitlines()
    assert "the KB has no entity" in warning and "'Georgiaa'" in warning


def test_a_withdrawal_is_a_record_with_no_mentions(tail):
    assert tail()[-1].items() >= {"id": "nil", "withdrawn": True, "mentions": []}.items()


def test_a_missing_topic_is_an_error_without_follow(group):
    done = group.run("tail", "--no-follow")
    assert done.returncode == 1
    assert done.stderr == f"Error: The topic {group.topics.output} does not exist.\n"


def test_it_prints_articles_as_they_come_until_ctrl_c(group):
    create_topics(group.broker, group.topics)
    with Background([*STREAMLINK, "tail", "--from", "earliest"], env=group.environment) as tail:
        for article in ("first", "second"):
            produce(group.broker, group.topics.output, [sent(linked(article))])
            tail.wait_for(lambda article=article: article in tail.stdout, article)
        assert (tail.interrupt(), tail.stderr) == (0, "")


def test_the_examples_alert_and_report_emerging_names(broker):
    """They read the default topic, which no other test on this broker uses."""
    topics = Topics()
    create_topics(broker, topics)
    run = unique_topics().output
    watched, old, new = mention("Watched", "Q1"), f"NIL-old-{run}", f"NIL-new-{run}"
    produce(broker, topics.nil_clusters, [sent(cluster(old, merged_into=new))])
    names = [mention(run, identity) for identity in (old, new, new, new)]
    records = [
        linked(f"{run}-1", watched, names[0]),
        linked(f"{run}-2", names[1], duplicate_of=f"{run}-1"),
        linked(f"{run}-3", names[2]),
        linked(f"{run}-4", names[3]),
        linked(f"{run}-1", revision="2"),
    ]
    records[0]["entities"][0]["ids"] = [f"crm:{run}"]
    produce(broker, topics.output, [*map(sent, records), tombstone(f"{run}-1", "3")])
    examples = ROOT / "examples"
    with (
        Background([sys.executable, examples / "watch_list.py", broker, f"crm:{run}"]) as alerts,
        Background([sys.executable, examples / "emerging_entities.py", broker]) as emerging,
    ):
        alerts.wait_for(lambda: "WITHDRAWN" in alerts.stdout, "the withdrawal")
        emerging.wait_for(lambda: run in emerging.stdout, "the report")
        assert alerts.stdout.splitlines() == [
            f"ALERT '{run}-1': about ['Watched']",
            f"CORRECTED '{run}-1': now about []",
            f"WITHDRAWN '{run}-1'",
        ]
        assert f"'{run}' emerges in ['{run}-1', '{run}-3', '{run}-4']" in emerging.stdout
        assert (alerts.interrupt(), emerging.interrupt()) == (0, 0)
        assert alerts.stderr + emerging.stderr == ""
