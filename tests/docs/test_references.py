"""What the manual points to exists: other pages, their headings, source files and modules."""

import functools
import os
import pkgutil
import re

import click

from streamlink.cli.main import streamlink
from tests.docs.pages import PAGES, each_page
from tests.support.programs import ROOT

_PACKAGES = ("streamlink", "kb_builder", "benchmarks")
_FOLDERS = (*_PACKAGES, "tests", "deploy", "examples", "docs")


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def code_spans_of(page):
    return re.findall(r"`([^`]+)`", prose_of(page))


def links_of(page):
    """Each link within the repository, as a file and a heading's anchor, which may be empty."""
    text = re.sub(r"`[^`]*`", "", prose_of(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@functools.cache
def source_paths():
    return [path.as_posix() for folder in _FOLDERS for path in (ROOT / folder).rglob("*")]


def resolves(dotted_name):
    try:
        pkgutil.resolve_name(dotted_name)
    except (ImportError, AttributeError):
        return False
    return True


def options_of(command):
    yield from (flag for option in command.params for flag in option.opts if flag[:2] == "--")
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from options_of(command.get_command(context, name))


@each_page
def test_links_lead_to_files_and_headings_that_exist(page):
    broken = [
        f"{os.path.relpath(target, ROOT)}#{anchor}"
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    assert set(others) - {target for target, _ in links_of(readme)} == set()


@each_page
def test_the_source_files_that_a_page_names_exist(page):
    """A page may leave out a path's first folders."""
    a_path = re.compile(rf"[\w/]+\.(py|sql)|({'|'.join(_FOLDERS)})/[\w./-]*")
    named = [span.rstrip("/") for span in code_spans_of(page) if a_path.fullmatch(span)]
    missing = [name for name in named if not any(p.endswith(f"/{name}") for p in source_paths())]
    assert missing == []


@each_page
def test_the_modules_that_a_page_names_exist(page):
    dotted = re.compile(rf"({'|'.join(_PACKAGES)})(\.[A-Za-z_][a-z_]\w*)+")
    named = [span for span in code_spans_of(page) if dotted.fullmatch(span)]
    assert [name for name in named if not resolves(name)] == []


def test_the_tests_that_the_manual_cites_exist():
    """A name that ends in `…` is the start of a test's name."""
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("test_*.py"))
    spans = [span for page in PAGES for span in code_spans_of(page)]
    cited = [span.rstrip("…") for span in spans if re.fullmatch(r"test_\w+…?", span)]
    assert cited
    assert [name for name in cited if f"def {name}" not in tests] == []


def test_the_reference_names_every_option():
    pages = [page for page in PAGES if page.parent.name == "reference"]
    named = set(re.findall(r"--[\w-]+", "".join(page.read_text() for page in pages)))
    assert set(options_of(streamlink)) - named == set()
