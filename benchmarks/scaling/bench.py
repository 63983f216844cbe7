"""Inputs of any size, each made when it is first asked for."""

import os
import shutil
import tempfile
from contextlib import ExitStack
from functools import cached_property
from itertools import islice
from operator import itemgetter
from pathlib import Path

import orjson

from benchmarks.inputs.writers import as_rss
from benchmarks.support.commands import run, write_lines
from benchmarks.support.corpora import read_stream
from benchmarks.support.endless_news import endless_news
from benchmarks.support.local_group import a_broker, a_group, parser_for, publish
from benchmarks.watch_list.speed import made_up_rows
from benchmarks.watch_list.support import scratch_kb
from streamlink.kb.edits.log import ANY_ENTITY, DECISION_FORMAT, Edit, save_edits
from streamlink.kb.storage.folder import EDITS
from streamlink.linking.corrections import correction_key
from streamlink.values.decisions import NIL, EditorDecision
from tests.support.feed_server import FeedServer

_ARTICLES = itemgetter("articles")


def bench_parser(description):
    parser = parser_for(description)
    parser.add_argument("--work", type=Path, help="a folder that keeps inputs for the next run")
    return parser


def read_lines(path):
    return list(map(orjson.loads, path.read_bytes().splitlines()))


class Bench(ExitStack):
    """What a command may change is a copy, so the rows can run in any order."""

    def __init__(self, arguments):
        super().__init__()
        os.environ["STREAMLINK_KB"] = arguments.kb
        self._arguments, self._groups = arguments, {}
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._work = arguments.work or self.folder

    @cached_property
    def news(self):
        return read_stream(self._arguments.data, "short", 5000)

    @cached_property
    def gold(self):
        return read_lines(Path(self._arguments.data, "gold", "aida-train.jsonl"))

    @cached_property
    def broker(self):
        return self.enter_context(a_broker(self._arguments.broker))

    @cached_property
    def _feeds(self):
        return self.enter_context(FeedServer())

    def new(self, name):
        """A path that is not in use."""
        return Path(tempfile.mkdtemp(dir=self.folder), name)

    def file(self, records):
        return write_lines(self.new("input.jsonl"), records)

    def endless(self, size):
        """With about two new NIL clusters an article."""
        return list(islice(endless_news(self.news, seconds_apart=60), size))

    def urls(self, feeds, items, without=0):
        size = feeds * items
        articles = [{"title": ""} | each for each in self.news[without:size]]
        return [self._feeds.serve(f"/{size}/{n}", as_rss(articles[n::feeds])) for n in range(feeds)]

    def watch_list(self, size):
        columns = ("id", "title", "type", "description")
        rows = made_up_rows(self.news, size)
        return self.file(dict(zip(columns, row, strict=True)) for row in rows)

    def kb(self, listed=0):
        """The KB, to edit, with a watch list of that length."""
        folder = self.enter_context(scratch_kb(self._arguments.kb))

        def make(file):
            run("kb", "add", self.watch_list(listed), "--kb", folder)
            shutil.copy(folder / EDITS, file)

        if listed:
            shutil.copy(self._kept(f"list-{listed}", make), folder / EDITS)
        return folder

    def linked(self, size):
        """A folder with all that `link` makes of that many endless articles."""

        def make(folder):
            folder.mkdir()
            articles = write_lines(folder / "articles.jsonl", self.endless(size))
            kept = ("--state", folder / "state", "--clusters", folder / "clusters.jsonl")
            with (folder / "linked.jsonl").open("wb") as output:
                run("link", articles, "--include-text", *kept, stdout=output)

        return self._kept(f"linked-{size}", make)

    def state(self, size):
        return shutil.copytree(self.linked(size) / "state", self.new("state"))

    def clusters(self, size):
        """Those of that state folder that are not merged, largest first."""
        records = read_lines(self.linked(size) / "clusters.jsonl")
        return sorted(filter(_ARTICLES, records), key=_ARTICLES, reverse=True)

    def output(self, size):
        return self.linked(size) / "linked.jsonl", self.linked(size) / "clusters.jsonl"

    def database(self, size):
        kept = self._kept(f"{size}.db", lambda db: run("sink", *self.output(size), "--db", db))
        return shutil.copy(kept, self.new("news.db"))

    def decided(self, count, size, listed=0):
        """The options for a state folder and a KB with decisions, numbered from 1.

        Half are corrections, and half are merges. They have been applied, as in a folder in use.
        """
        kb, state, clusters = self.kb(listed), self.state(size), self.clusters(size)
        edits = {state: [], kb: []}
        for number in range(1, count, 2):
            one, other = clusters[number : number + 2]
            names, examples = (one["name"],), tuple(one["examples"])
            merge = EditorDecision("merge", one["id"], names, examples, other["id"])
            key = correction_key(one["name"])
            correction = EditorDecision("correct", key, names, examples[:1], NIL)
            edits[state].append(_edit(number, merge))
            edits[kb].append(_edit(number + 1, correction))
        for folder, its in edits.items():
            save_edits(folder / EDITS, its)
        run("clusters", "list", "--state", state)
        return "--state", state, "--kb", kb

    def group(self, size):
        """The options for a group whose worker has linked that many endless articles."""
        if size not in self._groups:
            group = self._groups[size] = self.enter_context(a_group(self.broker, self.kb()))
            group.start().wait_ready()
            publish(group, self.endless(size))
            group.wait_finished(600)
        topics = self._groups[size].topics
        named = ("--input-topic", topics.input, "--output-topic", topics.output)
        return "--broker", self.broker, *named, "--edits-topic", topics.kb_edits

    def _kept(self, name, make):
        if not (path := self._work / name).exists():
            self._work.mkdir(parents=True, exist_ok=True)
            make(made := self.new(name))
            shutil.move(made, path)
        return path


def _edit(number, decision):
    return Edit(
        format=DECISION_FORMAT, version=number, action="decide", id=ANY_ENTITY, decision=decision
    )
