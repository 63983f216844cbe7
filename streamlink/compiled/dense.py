"""A dense layer. A row's result never depends on the other rows of its batch."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import kernel
from streamlink.compiled.tile import TILE_COLUMNS, TILE_ROWS, add_products

RECTIFIED, RESIDUAL, LINEAR = range(3)
_CACHE_LINE = 64

Floats = NDArray[np.float32]


def tiled(matrix: Floats, bias: Floats) -> tuple[Floats, Floats]:
    """(slots, inputs, outputs) as (panels * slots, inputs, TILE_COLUMNS), cache-aligned."""
    slots, depth, outputs = matrix.shape
    padding = -outputs % TILE_COLUMNS
    matrix = np.pad(matrix, ((0, 0), (0, 0), (0, padding)))
    panels = matrix.reshape(slots, depth, -1, TILE_COLUMNS).transpose(2, 0, 1, 3)
    memory = np.empty(panels.size + _CACHE_LINE, np.float32)
    skip = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    aligned = memory[skip : skip + panels.size]
    aligned[:] = panels.ravel()
    return aligned.reshape(-1, depth, TILE_COLUMNS), np.pad(bias, (0, padding))


@kernel
def apply(
    inputs: Floats, index: NDArray[np.int32], tiles: Floats, bias: Floats, size: int, role: int
) -> Floats:
    """(size, outputs), in which row 1 + i is `inputs[index[i]].ravel() @ matrix + bias`.

    `inputs` is (rows, depth), or wider with columns that are not read. `index` is (count, slots).
    `tiles` and `bias` come from `tiled`. Unless `role` is LINEAR, ReLU follows.
    A RESIDUAL layer then adds its input.
    """
    count, slots = index.shape
    outputs = np.empty((size, len(bias)), np.float32)
    for i in range(len(bias)):
        outputs[0, i] = 0
    sums = np.empty((TILE_ROWS, TILE_COLUMNS), np.float32)
    floor = np.float32(-np.inf if role == LINEAR else 0)
    for panel in range(len(bias) // TILE_COLUMNS):
        left = panel * TILE_COLUMNS
        panel_bias = bias[left : left + TILE_COLUMNS]
        for top in range(0, count, TILE_ROWS):
            for row in range(TILE_ROWS):
                for i in range(len(panel_bias)):
                    sums[row, i] = panel_bias[i]
            b, c, d = min(top + 1, count - 1), min(top + 2, count - 1), min(top + 3, count - 1)
            for slot in range(slots):
                rows = index[top, slot], index[b, slot], index[c, slot], index[d, slot]
                add_products(sums, inputs, rows, tiles, panel * slots + slot)
            for row in range(min(TILE_ROWS, count - top)):
                output = outputs[1 + top + row, left : left + TILE_COLUMNS]
                for i in range(len(output)):
                    output[i] = sums[row, i] if sums[row, i] > floor else floor
    if role == RESIDUAL:
        for row in range(1, 1 + count):
            for i in range(len(bias)):
                outputs[row, i] += inputs[row, i]
    return outputs
