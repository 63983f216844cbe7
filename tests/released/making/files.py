"""The fixtures that need no broker, and what the release answered with them."""

from pathlib import Path

from tests.released.making import texts
from tests.released.making.commands import PATCHED, edit_kb, run, write_lines
from tests.support.kb import page_props_sql, write_dump
from tests.support.mercury_wiki import gold_line, write_gold


def make_all(scratch: Path) -> None:
    Path("answers").mkdir()
    _make_kb(scratch)
    _make_models(scratch)
    _make_saved_run()
    _make_link_states(scratch)


def _make_kb(scratch: Path) -> None:
    dump = write_dump(scratch / "enwiki-20260301-pages-articles.xml", texts.PAGES)
    numbers = {title: number for number, title in enumerate(texts.PAGES, 1)}
    props = scratch / "enwiki-20260301-page_props.sql"
    rows = [(numbers[title], "wikibase_item", qid) for title, qid in texts.QIDS.items()]
    props.write_bytes(page_props_sql(sorted(rows)))
    run("kb", "build", dump, props, "--out", "kb", "--language-model", program=PATCHED)
    edit_kb(texts.FOLDER_ENTITIES, texts.FOLDER_EDITS, scratch, "--kb", "kb")


def _make_models(scratch: Path) -> None:
    gold = write_gold(scratch / "gold.jsonl", texts.GOLD * 4)
    lines = [gold_line(f"probe-{n}", marked) for n, marked in enumerate(texts.UNSEEN_GOLD)]
    probes = [
        {"id": f"{line['id']}-{how}", "text": line["text"], **fields}
        for line in lines
        for how, fields in {
            "given": {"spans": [[each["start"], each["end"]] for each in line["mentions"]]},
            "found": {},
        }.items()
    ]
    link = ("link", write_lines(Path("probes.jsonl"), probes), "--kb", "kb", "--no-context")
    Path("answers/kb.jsonl").write_bytes(run(*link))
    for ranker in ("default", "ploch", "hit"):
        model = f"models/{ranker}"
        run("train", gold, "--kb", "kb", "--ranker", ranker, "--out", model, program=PATCHED)
        Path(f"answers/{ranker}.jsonl").write_bytes(run(*link, "--model", model))


def _make_saved_run() -> None:
    gold = write_gold(Path("gold.jsonl"), texts.UNSEEN_GOLD)
    summary = run("evaluate", gold, "--kb", "kb", "--save", "saved-run.json", "--json")
    Path("answers/evaluate.json").write_bytes(summary)


def _make_link_states(scratch: Path) -> None:
    news = write_lines(Path("news.jsonl"), texts.NEWS)
    state = ("--state", "link-state", "--clusters", "answers/link-clusters.jsonl")
    Path("answers/link.jsonl").write_bytes(run("link", news, "--kb", "kb", *state))

    sound, *poisoned = texts.POISONED_NEWS
    link = ("link", "--kb", "kb", "--state", "poisoned-link-state")
    before = run(*link, write_lines(scratch / "sound.jsonl", [sound]))
    Path("answers/poisoned-link.jsonl").write_bytes(before)
    run(*link, write_lines(scratch / "poisoned.jsonl", poisoned), status=1)
    run(*link, scratch / "sound.jsonl", status=1)  # the release cannot open it again
