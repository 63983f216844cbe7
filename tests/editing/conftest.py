import json

import pytest
from click.testing import CliRunner

from streamlink import Linker
from streamlink.cli.main import streamlink
from tests.support.kb import make_kb
from tests.support.newsroom import ENTITIES, STORIES, id_of, story


class Newsroom:
    """A KB and a state folder that has seen STORIES."""

    def __init__(self, folder):
        self.folder = folder
        self.kb, self.state = make_kb(folder / "kb", ENTITIES), folder / "state"
        self.first = dict(zip(STORIES, self.link(*STORIES), strict=True))
        self.okafor = id_of(self.first["strike"], "Chidi Okafor")
        self.nwosu = id_of(self.first["pension"], "Chidiebere Nwosu")
        self.labs = id_of(self.first["drug"], "Zentrovia Labs")
        self.quorbix = id_of(self.first["junk"], "Quorbix Holdings")

    def link(self, *articles, **options):
        with Linker.open(self.kb, state=self.state, **options) as linker:
            return linker.link_many(story(a) if isinstance(a, str) else a for a in articles)

    def records(self):
        with Linker.open(self.kb, state=self.state) as linker:
            return {record["id"]: record for record in linker.memory.clusters()}

    def run(self, *arguments):
        where = {"STREAMLINK_STATE": str(self.state), "STREAMLINK_KB": str(self.kb)}
        words = list(map(str, arguments))
        result = CliRunner().invoke(streamlink, words, env=where, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def listed(self):
        lines = self.run("clusters", "list", "--json").splitlines()
        return {record["id"]: record["articles"] for record in map(json.loads, lines)}

    def split_off_paint(self):
        """Returns the id of the paint maker that is named like the drug maker `labs`."""
        if (paint := id_of(self.first["paint"], "Zentrovia Labs")) != self.labs:
            self.run("clusters", "merge", paint, self.labs)
        return self.run("clusters", "split", self.labs, "paint").split()[-3]

    def undo_last(self):
        return self.run("decisions", "undo", self.run("decisions", "list").splitlines()[-1][:16])


@pytest.fixture
def room(tmp_path):
    return Newsroom(tmp_path)
