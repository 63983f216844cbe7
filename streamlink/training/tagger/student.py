"""The tagger's network in torch, with a wider first step that is folded into its table."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, embedding, pad

from streamlink.names.tagger.features import FIRST_WORD, NEIGHBOURS, WINDOW, WORD, WORD_MEAN
from streamlink.names.tagger.weights import (
    MIXING_LAYERS,
    OUTPUTS,
    STATE_SIZE,
    TAGS,
    VECTOR_SIZE,
    Layer,
    Weights,
)
from streamlink.training.tagger.batch import NO_TARGET, TaggerBatch
from streamlink.training.tagger.vocabulary import Vocabulary

_PROJECTION_SIZE = 768
_MIN_USES = 2
_DROPOUT = 0.1
_TYPE_WEIGHT = 0.7


class Student(nn.Module):
    """A word's embedding is a projection of its static vector plus a learned offset."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self._words = vocabulary.words
        self.static = nn.Buffer(torch.from_numpy(vocabulary.static) / 10)
        self.counts = nn.Buffer(torch.from_numpy(vocabulary.counts))
        self.shared = nn.Parameter(0.05 * torch.randn(FIRST_WORD, VECTOR_SIZE))
        is_common = self.counts >= _MIN_USES
        self.own_rows = nn.Buffer(is_common.cumsum(0) * is_common)  # 0 for a word with no offset
        self.own = nn.Parameter(torch.zeros(1 + int(is_common.sum()), VECTOR_SIZE))
        self.projection = nn.Sequential(
            nn.Linear(vocabulary.static.shape[1], _PROJECTION_SIZE),
            nn.GELU(),
            nn.Dropout(_DROPOUT),
            nn.Linear(_PROJECTION_SIZE, VECTOR_SIZE),
        )
        self.window = nn.Linear(WINDOW * VECTOR_SIZE, STATE_SIZE)
        self.mixing = nn.ModuleList(
            nn.Linear(NEIGHBOURS * STATE_SIZE, STATE_SIZE) for _ in range(MIXING_LAYERS)
        )
        self.output = nn.Linear(STATE_SIZE, OUTPUTS)

    def loss(self, batch: TaggerBatch) -> Tensor:
        _, rows, windows, neighbours, words = batch.features
        rows_, windows_, neighbours_, tags, types = (
            torch.as_tensor(array).to(self.own.device).long()
            for array in (rows, windows, neighbours, batch.tags, batch.types)
        )
        vectors = dropout(self._embed(rows_), _DROPOUT)
        states = self.window(embedding(windows_, pad(vectors, (0, 0, 1, 0))).flatten(1)).relu()
        for layer in self.mixing:
            linked = embedding(neighbours_, _with_means(states, neighbours_[:, WORD_MEAN], words))
            states = states + layer(linked.flatten(1)).relu()
        scores = self.output(states)
        tag_loss = cross_entropy(scores[:, :TAGS], tags, ignore_index=NO_TARGET)
        type_loss = cross_entropy(scores[:, TAGS:], types, ignore_index=NO_TARGET)
        return tag_loss + _TYPE_WEIGHT * type_loss

    def _embed(self, rows: Tensor) -> Tensor:
        """Hides rare words at random, as news is full of words that the training text lacks."""
        distinct, word_of = rows[:, WORD].unique(return_inverse=True)
        words = (distinct - FIRST_WORD).clamp(min=0)
        counts, chance = self.counts[words], torch.rand(len(words), device=words.device)
        has_own = chance > 0.1 + 8 / (10 + counts)
        is_known = (distinct > 0) & (chance > 0.25 * (10 / (10 + counts)) ** 0.4)
        known = self.projection(self.static[words]) + self._own(self.own_rows[words] * has_own)
        word_vectors = torch.where(is_known[:, None], known, self.shared[0])
        return embedding(word_of, word_vectors) + embedding(rows[:, 1:], self.shared).sum(1)

    def _own(self, rows: Tensor) -> Tensor:
        return embedding(rows, self.own, padding_idx=0)

    @torch.no_grad()
    def export(self) -> Weights:
        self.eval()
        table = torch.cat([self.shared, self.projection(self.static) + self._own(self.own_rows)])
        layers = [
            _layer(self.window, WINDOW),
            *(_layer(layer, NEIGHBOURS) for layer in self.mixing),
            _layer(self.output, 1),
        ]
        return Weights.quantised(self._words, table.cpu().numpy(), layers)


def _with_means(states: Tensor, mean_rows: Tensor, words: int) -> Tensor:
    """A row of zeros, the states, and each word's mean state."""
    shares = states / mean_rows.bincount()[mean_rows, None]
    return pad(states, (0, 0, 1, words)).index_add(0, mean_rows, shares)


def _layer(linear: nn.Linear, slots: int) -> Layer:
    matrix = linear.weight.T.reshape(slots, -1, linear.out_features)
    return Layer(np.ascontiguousarray(matrix.cpu().numpy()), linear.bias.cpu().numpy())
