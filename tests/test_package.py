import runpy
import subprocess
import sys
import zipfile
from collections import Counter
from importlib import import_module

import pytest

from tests.support.programs import ROOT

# Users' programs import these, as the docs of a release told them to.
PUBLIC_NAMES = {
    "streamlink.articles.errors": "Rejected",
    "streamlink.articles.files": "read_articles",
    "streamlink.articles.options": "ReadOptions",
    "streamlink.articles.parse": "read_message to_article",
    "streamlink.evaluation.evaluate": "evaluate",
    "streamlink.evaluation.gold": "read_gold",
    "streamlink.evaluation.measures": "end_to_end_measures spans_given_measures",
    "streamlink.memory.settings": "MemorySettings",
    "streamlink.names.load": "load_recogniser",
    "streamlink.stream.connection": "Connection",
    "streamlink.stream.security": "Security",
    "streamlink.stream.subscribe": "Linked Merged Withdrawn subscribe",
}
TRAINERS = [f"streamlink.training.{name}" for name in ("lexicon", "ranker", "tagger")]
BENCHMARKS = sorted(
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__main__")
    for pattern in ("*.py", "*/__main__.py")
    for file in (ROOT / "benchmarks").glob(pattern)
)


def test_the_wheel_holds_every_file_of_the_packages_and_no_cache(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    files = (path for name in ("streamlink", "kb_builder") for path in (ROOT / name).rglob("*"))
    assert packed == {
        str(path.relative_to(ROOT))
        for path in files
        if path.is_file() and "__pycache__" not in path.parts
    }


def test_no_folder_has_more_than_15_modules():
    folders = ("streamlink", "kb_builder", "benchmarks", "examples", "tests")
    modules = Counter(file.parent for name in folders for file in (ROOT / name).rglob("*.py"))
    assert {folder: count for folder, count in modules.items() if count > 15} == {}


@pytest.mark.parametrize(("module", "names"), PUBLIC_NAMES.items())
def test_a_documented_module_has_its_names(module, names):
    assert set(names.split()) <= set(vars(import_module(module)))


def test_the_top_package_has_its_documented_names():
    from streamlink import Linker, StreamlinkError, subscribe

    assert callable(Linker.open) and callable(subscribe) and issubclass(StreamlinkError, Exception)


@pytest.mark.parametrize("module", BENCHMARKS + TRAINERS)
@pytest.mark.filterwarnings("ignore:.*found in sys.modules:RuntimeWarning")
def test_a_program_imports_and_answers_help(module, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [module, "--help"])
    with pytest.raises(SystemExit) as stopped:
        runpy.run_module(module, run_name="__main__")
    assert stopped.value.code == 0
    assert "usage:" in capsys.readouterr().out.lower()


def test_every_released_benchmark_keeps_its_name():
    released = """accuracy end_to_end faults http_link inputs kb_build kb_size memory_accuracy
        memory_cost memory_group memory_repeat papers publish_replay scaling speed tagger tail
        wikitext worker_latency worker_memory worker_speed"""
    assert {f"benchmarks.{name}" for name in released.split()} <= set(BENCHMARKS)
