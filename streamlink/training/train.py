"""`streamlink train` for the default ranker: the tagger, the ranker, and a trial of both."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from streamlink.evaluation.evaluate import evaluate, gold_article, with_other_names
from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.evaluation.gold_entities import gold_numbers
from streamlink.evaluation.measures import Measures
from streamlink.evaluation.summary import percent
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.linker import Linker
from streamlink.linking.ranking.ranker import TAGGER_FILE, write_model
from streamlink.names.load import load_recogniser
from streamlink.training.ranker.fit_gold import fit_to_gold
from streamlink.training.tagger.adapt import adapt_tagger

Progress = Callable[[str], None]

_LABELLED_SHARE = 0.7
_FEWEST_FOR_TRIAL = 10
_HELD_BACK_SHARE = 0.2


class _Document(NamedTuple):
    gold: GoldDocument
    in_context: GoldDocument  # the same, with the names that it leaves unlabelled


def train_default(
    gold: Sequence[GoldDocument], kb: str, folder: Path, progress: Progress, keep_tagger: bool
) -> None:
    """Writes a model of all the documents to `folder`, after a trial without the latest ones."""
    with Linker.open(kb) as untrained:
        documents = [_Document(each, with_other_names(each, untrained)) for each in gold]
        if unknown := _unknown_entities(gold, untrained.kb):
            some = ", ".join(f"{name!r:.80}" for name in unknown[:3]) + ", ..." * (len(unknown) > 3)
            progress(f"The KB lacks {len(unknown):,} of the entities, which count as NIL: {some}")
        labels_all = _labels_all_names(documents)
        if not (keep_tagger or labels_all):
            progress("The documents leave many names unlabelled, so the tagger stays as it is")
        train = partial(_train, untrained=untrained, adapts=labels_all and not keep_tagger)
        earlier, latest = _hold_back(documents)
        if latest:
            progress(f"Trial: holding back the latest {len(latest):,} of {len(gold):,} documents")
            scored = [each.gold if labels_all else each.in_context for each in latest]
            with TemporaryDirectory() as trial:
                train(earlier, Path(trial))
                before, after = (_measures(scored, kb, m, labels_all) for m in (None, trial))
            for line in _comparison(before, after):
                progress(line)
        else:
            progress(f"No trial: it takes {_FEWEST_FOR_TRIAL} documents to hold some back")
        progress("Training on all documents")
        train(documents, folder)
    fit = _measures([each.in_context for each in documents], kb, folder, end_to_end=False)
    right, answers = fit["accuracy"].counts.sum(axis=0) if "accuracy" in fit else (0, 0)
    progress(f"The model gives {right:,.0f} of their {answers:,.0f} answers")


def _unknown_entities(gold: Sequence[GoldDocument], kb: KnowledgeBase) -> list[str]:
    """The gold entities that the KB lacks. Showing them lets the user spot a mistyped title."""
    mentions = (mention for document in gold for mention in document.mentions)
    return list({m.referent: None for m in mentions if m.referent and not gold_numbers(m, kb)})


def _is_whole(document: _Document) -> bool:
    return not document.gold.queries_only and document.gold.eval_span is None


def _labels_all_names(documents: Sequence[_Document]) -> bool:
    whole = list(filter(_is_whole, documents))
    labelled = sum(len(each.gold.mentions) for each in whole)
    return labelled > _LABELLED_SHARE * sum(len(each.in_context.mentions) for each in whole)


def _hold_back(documents: Sequence[_Document]) -> tuple[list[_Document], list[_Document]]:
    """The documents to train on, and the latest of those with answers, held back for the trial."""
    answered = [each for each in documents if any(m.has_answer for m in each.gold.mentions)]
    if len(answered) < _FEWEST_FOR_TRIAL:
        return list(documents), []
    answered.sort(key=lambda each: gold_article(each.gold).time or 0)
    latest = answered[-round(_HELD_BACK_SHARE * len(answered)) :]
    held = set(map(id, latest))
    return [each for each in documents if id(each) not in held], latest


def _train(documents: Sequence[_Document], folder: Path, untrained: Linker, adapts: bool) -> None:
    recognisers = [load_recogniser()]
    if adapts:
        whole = (each.gold for each in filter(_is_whole, documents))
        adapt_tagger((_with_teams(each, untrained.kb) for each in whole), folder / TAGGER_FILE)
        recognisers.append(load_recogniser(weights=folder / TAGGER_FILE))
    in_context = [each.in_context for each in documents]
    write_model(fit_to_gold(in_context, untrained, recognisers), folder)


def _with_teams(document: GoldDocument, kb: KnowledgeBase) -> GoldDocument:
    """Types every sports team as ORG. Labellers type "Spain" as a place even where it is a team."""

    def typed(mention: GoldMention) -> GoldMention:
        kinds = {kb.entity(number).kind for number in gold_numbers(mention, kb)}
        is_team = "sports team" in kinds and mention.type != "MISC"
        return replace(mention, type="ORG") if is_team else mention

    return replace(document, mentions=list(map(typed, document.mentions)))


def _measures(
    documents: Sequence[GoldDocument], kb: str, model: Path | str | None, end_to_end: bool
) -> Measures:
    open_linker = partial(Linker.open, kb, model=model)
    return evaluate(open_linker, documents, end_to_end=end_to_end).measures


def _comparison(before: Measures, after: Measures) -> Iterator[str]:
    yield f"  {'measure':<12}before  after   gain (95% interval)"
    for name in ("mention_f1", "link_f1", "accuracy"):
        if name in before and name in after:
            values = "".join(f"{100 * run[name].value:6.1f} " for run in (before, after))
            gain = after[name].gain_over(before[name])
            yield f"  {name:<12}{values} {percent(gain._asdict(), '+')}"
