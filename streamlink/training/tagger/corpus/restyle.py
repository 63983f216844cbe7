"""Rewrites labelled documents in the styles of real news, keeping their labels right."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from random import Random

from streamlink.text.english.training import tagger_text as english
from streamlink.training.tagger.corpus import templates
from streamlink.training.tagger.corpus.companies import as_companies, with_tickers
from streamlink.training.tagger.corpus.documents import (
    MISC,
    PER,
    PLAIN,
    Document,
    Segment,
    Segments,
    text_of,
)
from streamlink.training.tagger.corpus.name_pool import NamePool

_WORD_START = re.compile(r"(?<![\w'’])[a-z]")
_SENTENCE_END = re.compile(r"(?:(?<=[a-z]{4}\.)|(?<=^\.)) (?=[A-Z\"]|$)")
_BREAK = re.compile(r"\n|\. ")
_CLAUSE_END = re.compile(r"\n|\. |\.$|[;(]")
_HEADLINE_LENGTH = 30, 90  # characters


class Restyler:
    def __init__(self, documents: Iterable[Document]) -> None:
        self._pool = NamePool(documents)

    def restyle(self, document: Document, rng: Random) -> Document:
        title, body = document
        if rng.random() < 0.3:
            title, body = self._swap_names(document, rng)
        title = self._headline(title if text_of(title) else _clause(body, rng), rng)
        for chance, change in (
            (0.2, _without_articles),
            (0.2, lambda body, rng: as_companies(body, self._pool, rng)),
            (0.25, self._with_dateline),
            (0.08, self._with_table),
            (0.05, self._with_sign_off),
            (0.15, _sentence_a_line),
            (0.1, _wrapped),
            (0.05, _with_broken_names),
            (0.03, _in_capitals),
        ):
            if rng.random() < chance:
                body = change(body, rng)
        if rng.random() < 0.5:
            return Document(title, body)
        return Document([], [*title, (rng.choice(("\n", "\n", "\n\n", ".\n")), PLAIN), *body])

    def _fill(self, choices: tuple[str, ...], rng: Random) -> Segments:
        return templates.fill(rng.choice(choices), self._pool, rng)

    def _swap_names(self, document: Document, rng: Random) -> Document:
        """Other names of the same type. A person's surname follows their full name."""
        swaps: dict[Segment, Segment] = {}
        for segment in document.body:
            name, name_type = segment
            if name_type in (PLAIN, MISC) or segment in swaps:
                continue
            swaps[segment] = self._pool.name(name_type, rng) if rng.random() < 0.6 else segment
            if name_type == PER:
                swaps[name.split()[-1], PER] = swaps[segment][0].split()[-1], PER
        return Document(*([swaps.get(segment, segment) for segment in part] for part in document))

    def _headline(self, title: Segments, rng: Random) -> Segments:
        if rng.random() < 0.03:
            title = self._fill(english.RESULTS_HEADLINES, rng)
        title = _opened_with_capital(title)
        if rng.random() < 0.1:
            title = with_tickers(title, self._pool, rng)
        if rng.random() < 0.1:
            title = self._fill(english.KICKERS, rng) + title
        style = rng.random()
        if style < 0.4:
            return _in_capitals(title, rng)
        if style < 0.75:
            starts = english.MAIN_WORD_START if style < 0.6 else _WORD_START
            title = _rewrite(title, lambda text: starts.sub(lambda c: c.group().upper(), text))
        return title

    def _with_dateline(self, body: Segments, rng: Random) -> Segments:
        return self._fill(english.DATELINES, rng) + body

    def _with_sign_off(self, body: Segments, rng: Random) -> Segments:
        return [*body, ("\n\n", PLAIN), *self._fill(english.SIGN_OFFS, rng)]

    def _with_table(self, body: Segments, rng: Random) -> Segments:
        row, line_end = rng.choice(english.TABLE_ROWS), rng.choice(("\n", "\n", "\n\n", " "))
        table = rng.choice(english.TABLE_HEADS) + "\n" + (row + line_end) * rng.randint(2, 8)
        return [*body, ("\n", PLAIN), *self._fill((table,), rng)]


def _rewrite(segments: Segments, change: Callable[[str], str]) -> Segments:
    """Changes the text between the names."""
    return [(change(text) if kind == PLAIN else text, kind) for text, kind in segments]


def _clause(body: Segments, rng: Random) -> Segments:
    """The start of some sentence, cut short and stripped as a headline is."""
    first = rng.choice([i for i, (text, _) in enumerate(body) if i == 0 or _BREAK.search(text)])
    opening = _BREAK.split(body[first][0])[-1] if first else body[0][0]
    clause: Segments = []
    room = rng.randint(*_HEADLINE_LENGTH)
    for text, kind in [(opening, PLAIN), *body[first + 1 : first + 12]]:
        if kind == PLAIN:
            text = english.HEADLINE_DROPS.sub("", text)
            end = _CLAUSE_END.search(text)
            if end or len(text) > room:
                fits = end and end.start() <= room
                cut = end.start() if end and fits else text.rfind(" ", 0, max(room, 0))
                return [*clause, (text[: max(cut, 0)], PLAIN)]
        clause.append((text, kind))
        room -= len(text)
    return clause


def _opened_with_capital(segments: Segments) -> Segments:
    if not segments or segments[0][1] != PLAIN:
        return segments
    text = segments[0][0].lstrip()
    return [(text[:1].upper() + text[1:], PLAIN), *segments[1:]]


def _without_articles(body: Segments, _: Random) -> Segments:
    """Lets nouns open sentences, as they do far more often in news than in an encyclopedia."""
    return _rewrite(body, lambda text: english.OPENING_ARTICLE.sub(lambda c: c[1].upper(), text))


def _in_capitals(segments: Segments, _: Random) -> Segments:
    return [(text.upper(), kind) for text, kind in segments]


def _sentence_a_line(body: Segments, rng: Random) -> Segments:
    """Puts each sentence on its own line, or all of them on one line."""
    gap = rng.choice("\n\n ")
    return _rewrite(body, lambda text: _SENTENCE_END.sub(gap, text).replace("\n\n", gap))


def _wrapped(body: Segments, rng: Random) -> Segments:
    width, column = rng.choice((25, 45, 70, 70, 200)), 0
    segments = []
    for text, kind in body:
        words = text.split(" ")
        for i, word in enumerate(words):
            column = len(word.rpartition("\n")[2]) if "\n" in word else column + len(word) + 1
            if i and column > width:
                words[i], column = "\n" + word, len(word)
        segments.append((" ".join(words), kind))
    return segments


def _with_broken_names(body: Segments, rng: Random) -> Segments:
    return [
        (text.replace(" ", "\n", 1) if kind != PLAIN and rng.random() < 0.5 else text, kind)
        for text, kind in body
    ]


class DocumentSampler:
    """Endless batches of `size` restyled documents, drawn in proportion to `weights`."""

    def __init__(self, documents: Sequence[Document], weights: Sequence[int], size: int) -> None:
        self._documents, self._cumulative, self._size = documents, list(accumulate(weights)), size
        self._restyler = Restyler(documents)

    def draw(self, seed: int) -> Iterator[list[Document]]:
        rng = Random(seed)
        while True:
            drawn = rng.choices(self._documents, cum_weights=self._cumulative, k=self._size)
            yield [self._restyler.restyle(document, rng) for document in drawn]
