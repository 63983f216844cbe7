"""Trains the student on freshly restyled copies of the labelled documents."""

import os
from collections.abc import Callable, Iterator
from itertools import islice

import torch
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from streamlink.names.tagger.network import vocabulary_table
from streamlink.names.tagger.weights import Weights
from streamlink.training.tagger.batch import TaggerBatch, to_tagger_batch
from streamlink.training.tagger.corpus.restyle import DocumentSampler
from streamlink.training.tagger.student import Student
from streamlink.training.tagger.vocabulary import Vocabulary

_LEARNING_RATE = 4e-3
_WEIGHT_DECAY = 0.05
_REPORTS = 10


class _Dataset(IterableDataset):
    def __init__(self, sampler: DocumentSampler, vocabulary: Vocabulary) -> None:
        self._sampler, self._table = sampler, vocabulary_table(vocabulary.words)

    def __iter__(self) -> Iterator[TaggerBatch]:
        worker = get_worker_info()
        for documents in self._sampler.draw(seed=worker.id if worker else 0):
            yield to_tagger_batch(documents, self._table)


def distil(
    sampler: DocumentSampler,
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
        _Dataset(sampler, vocabulary),
        batch_size=None,
        collate_fn=TaggerBatch._make,  # as arrays, since tensors would need shared memory
        num_workers=max((os.cpu_count() or 1) - 2, 0),
    )
    losses = []
    for step, batch in enumerate(islice(loader, steps), start=1):
        loss = student.loss(batch)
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
