"""Trains the student on freshly restyled copies of the labelled documents."""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice

import torch
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from streamlink.names.tagger.network import vocabulary_table
from streamlink.names.tagger.weights import Weights
from streamlink.training.tagger.documents import Document
from streamlink.training.tagger.examples import Examples, to_examples
from streamlink.training.tagger.restyle import Restyler
from streamlink.training.tagger.student import Student
from streamlink.training.tagger.vocabulary import Vocabulary

_LEARNING_RATE = 4e-3
_WEIGHT_DECAY = 0.05
_REPORTS = 10


class _Batches(IterableDataset):
    def __init__(
        self, documents: Sequence[Document], weights: Sequence[int], words: Vocabulary, size: int
    ) -> None:
        self._documents, self._cumulative = documents, list(accumulate(weights))
        self._restyler = Restyler(self._documents)
        self._table, self._size = vocabulary_table(words.words), size

    def __iter__(self) -> Iterator[Examples]:
        worker = get_worker_info()
        rng = random.Random(worker.id if worker else 0)
        while True:
            drawn = rng.choices(self._documents, cum_weights=self._cumulative, k=self._size)
            yield to_examples([self._restyler.restyle(each, rng) for each in drawn], self._table)


def distil(
    documents: Sequence[Document],
    weights: Sequence[int],
    vocabulary: Vocabulary,
    *,
    steps: int,
    batch_size: int,
    device: torch.device,
    progress: Callable[[str], None],
) -> Weights:
    """Documents are drawn in proportion to `weights`, `batch_size` for each step."""
    torch.manual_seed(0)
    student = Student(vocabulary).to(device)
    optimiser = torch.optim.AdamW(student.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, steps, pct_start=0.05, anneal_strategy="linear"
    )
    batches = DataLoader(
        _Batches(documents, weights, vocabulary, batch_size),
        batch_size=None,
        collate_fn=Examples._make,  # as arrays, since tensors would need shared memory
        num_workers=max((os.cpu_count() or 1) - 2, 0),
    )
    losses = []
    for step, examples in enumerate(islice(batches, steps), start=1):
        loss = student.loss(examples)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(student.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.detach())
        if step % max(steps // _REPORTS, 1) == 0:
            progress(f"Step {step:,} of {steps:,}: loss {torch.stack(losses).mean():.4f}")
            losses = []
    return student.export()
