"""The tagger's network, stated plainly."""

import numpy as np


def plain_scores(table, layers, features):
    def apply(layer, rows, index):
        rows = np.vstack([np.zeros_like(rows[:1]), rows])
        return np.einsum("tsi,sio->to", rows[index], layer.matrix) + layer.bias

    window, *mixing, output = layers
    states = apply(window, table[features.rows].sum(axis=1), features.windows).clip(min=0)
    word_of = features.neighbours[:, -1]
    for layer in mixing:
        means = [states[word_of == word].mean(axis=0) for word in np.unique(word_of)]
        states = states + apply(layer, np.vstack([states, means]), features.neighbours).clip(min=0)
    return states @ output.matrix[0] + output.bias
