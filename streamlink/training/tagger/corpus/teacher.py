"""Labels text with a large token classifier that was fine-tuned on CoNLL's four types."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModelForTokenClassification, AutoTokenizer

from streamlink.names.recogniser import TypedSpan
from streamlink.text.english.training import tagger_text as english
from streamlink.values.records import NAME_TYPES

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
# A few whole sentences, which fit in the teacher's input.
_STRETCH = re.compile(r".{400,900}?(?:[a-z)]{3}\.(?= [A-Z])|$)|.{1,900}", re.MULTILINE)
_TEXTS_AT_ONCE = 10_000
_MAX_PIECES = 512
_BATCH_PIECES = {"cpu": 2048, "cuda": 65_536}


class Teacher:
    def __init__(self, name: str, device: torch.device) -> None:
        self._device = device
        self._tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_PIECES)
        model = AutoModelForTokenClassification.from_pretrained(name, dtype=torch.bfloat16)
        self._model = model.to(device).eval()
        labels = model.config.label2id
        self._order = [labels["O"], *(labels[f"{b}-{t}"] for b in "BI" for t in NAME_TYPES)]

    def label(self, texts: Sequence[str]) -> list[list[TypedSpan]]:
        """The names in each text, which is a paragraph at most."""
        straight = (text.translate(_STRAIGHT_QUOTES) for text in texts)
        words = [list(english.CONLL_WORD.finditer(text)) for text in straight]
        encodings = self._tokenizer.encode_batch(
            [[word.group() for word in of_text] for of_text in words], is_pretokenized=True
        )
        names: list[list[TypedSpan]] = [[] for _ in texts]
        for batch in self._batches([len(encoding) for encoding in encodings]):
            probabilities = self._predict([encodings[i].ids for i in batch])
            for i, rows in zip(batch, probabilities, strict=True):
                names[i] = _decode(rows, encodings[i].word_ids, words[i])
        return names

    def _batches(self, lengths: list[int]) -> Iterator[list[int]]:
        order = sorted(range(len(lengths)), key=lengths.__getitem__)
        while order:
            size = _BATCH_PIECES[self._device.type] // lengths[order[-1]]
            yield order[: -size - 1 : -1]
            del order[-size:]

    @torch.inference_mode()
    def _predict(self, pieces: list[list[int]]) -> NDArray[np.float32]:
        """(texts, pieces, labels) probabilities: outside, then each B-type, then each I-type."""
        padded = np.full((len(pieces), len(pieces[0])), -1)
        for row, ids in zip(padded, pieces, strict=True):
            row[: len(ids)] = ids
        ids = torch.from_numpy(padded).to(self._device)
        logits = self._model(input_ids=ids.clamp(min=0), attention_mask=ids >= 0).logits
        return logits[..., self._order].float().softmax(-1).cpu().numpy()


def _decode(
    probabilities: NDArray[np.float32], word_of: list[int | None], words: list[re.Match[str]]
) -> list[TypedSpan]:
    """Each word is judged by its first piece, and each name's type by all of its words."""
    begins, insides = np.hsplit(probabilities[:, 1:], 2)
    is_name = (probabilities[:, 0] < 0.5).tolist()
    opens = (begins.sum(1) > insides.sum(1)).tolist()
    votes = begins + insides
    names: list[list] = []  # start, end and votes
    inside = False
    for piece, word in enumerate(word_of):
        if word is None or word == word_of[piece - 1]:
            continue
        if is_name[piece] and inside and not opens[piece]:
            names[-1][1:] = words[word].end(), names[-1][2] + votes[piece]
        elif is_name[piece]:
            names.append([*words[word].span(), votes[piece]])
        inside = is_name[piece]
    return [(start, end, int(total.argmax())) for start, end, total in names]


def label_texts(
    texts: Sequence[str], teacher: Teacher, progress: Callable[[str], None]
) -> list[list[TypedSpan]]:
    """The names in texts of any length, which the teacher reads a few sentences at a time."""
    names: list[list[TypedSpan]] = [[] for _ in texts]
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        stop = min(first + _TEXTS_AT_ONCE, len(texts))
        stretches = [(i, each) for i in range(first, stop) for each in _STRETCH.finditer(texts[i])]
        found = teacher.label([stretch.group() for _, stretch in stretches])
        for (i, stretch), of_stretch in zip(stretches, found, strict=True):
            at = stretch.start()
            names[i] += [(at + start, at + end, name_type) for start, end, name_type in of_stretch]
        progress(f"Labelled {stop:,} of {len(texts):,} texts")
    return names
