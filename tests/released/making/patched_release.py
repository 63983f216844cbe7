"""The released `streamlink` command, with sizes small enough for a fixture.

Only constants and the tagger's starting weights change. All files are written by released code.
"""

import os
from pathlib import Path

import numpy as np

from streamlink.cli.main import main
from streamlink.linking import batches
from streamlink.names.tagger import weights
from streamlink.names.tagger.features import FIRST_WORD
from streamlink.stream.replay import run
from streamlink.training import fit_kb
from streamlink.training.tagger import adapt

_UNITS = 16
_ARTICLES_BEFORE_CRASH = 9


def _narrow_tagger(_: Path) -> weights.Weights:
    """Untrained and without words. Units past the first few are zero, stay zero, and compress."""
    random = np.random.default_rng(0)
    layers = []
    for shipped in weights.read_weights(weights.SHIPPED_WEIGHTS).layers:
        matrix = np.zeros_like(shipped.matrix)
        used = matrix[:, :_UNITS, :_UNITS]
        used[:] = random.normal(0, 0.1, used.shape)
        layers.append(weights.Layer(matrix, np.zeros_like(shipped.bias)))
    table = np.zeros((FIRST_WORD, weights.VECTOR_SIZE), np.float32)
    table[:100, :_UNITS] = random.normal(0, 0.3, (100, _UNITS))
    return weights.Weights.quantised(np.empty(0, np.uint32), table, layers)


def _crash_replays_midway() -> None:
    batches._BATCH_CHARACTERS = 1
    run.CHECKPOINT_SECONDS = -1
    save, saved = run.save_checkpoint, []

    def save_and_crash(folder, checkpoint):
        save(folder, checkpoint)
        saved.append(checkpoint)
        if len(saved) == _ARTICLES_BEFORE_CRASH:
            os._exit(9)

    run.save_checkpoint = save_and_crash


if __name__ == "__main__":
    fit_kb._FEWEST_LINKS = 1
    adapt.read_weights = _narrow_tagger
    adapt._EPOCHS = 100
    adapt._PACE = adapt._PACE._replace(layer_rate=0.01)
    _crash_replays_midway()
    main()
