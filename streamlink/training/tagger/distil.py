"""Trains the student on freshly restyled copies of the labelled documents."""

import os
from collections.abc import Callable, Iterator
from itertools import islice

import torch
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from streamlink.names.tagger.network import vocabulary_table
from streamlink.names.tagger.weights import Weights
from streamlink.training.tagger.batches import Batches
from streamlink.training.tagger.examples import Examples, to_examples
from streamlink.training.tagger.student import Student
from streamlink.training.tagger.vocabulary import Vocabulary

_LEARNING_RATE = 4e-3
_WEIGHT_DECAY = 0.05
_REPORTS = 10


class _Examples(IterableDataset):
    def __init__(self, batches: Batches, vocabulary: Vocabulary) -> None:
        self._batches, self._table = batches, vocabulary_table(vocabulary.words)

    def __iter__(self) -> Iterator[Examples]:
        worker = get_worker_info()
        for batch in self._batches.draw(seed=worker.id if worker else 0):
            yield to_examples(batch, self._table)


def distil(
    batches: Batches,
    vocabulary: Vocabulary,
    steps: int,
    device: torch.device,
    progress: Callable[[str], None],
) -> Weights:
    torch.manual_seed(0)
    student = Student(vocabulary).to(device)
    optimiser = torch.optim.AdamW(student.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, steps, pct_start=0.05, anneal_strategy="linear"
    )
    loader = DataLoader(
        _Examples(batches, vocabulary),
        batch_size=None,
        collate_fn=Examples._make,  # as arrays, since tensors would need shared memory
        num_workers=max((os.cpu_count() or 1) - 2, 0),
    )
    losses = []
    for step, examples in enumerate(islice(loader, steps), start=1):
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
