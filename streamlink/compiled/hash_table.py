"""Open addressing over an array of 32-bit keys, for compiled code. Key 0 marks a free slot."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel


@borrowing_kernel
def table_size(keys: int) -> int:
    """A power of two that leaves at least half of the slots free."""
    size = 16
    while size < 2 * keys:
        size *= 2
    return size


@borrowing_kernel
def slot_of(table: NDArray[np.uint32], key: np.uint32) -> int:
    """The slot that holds `key`, or the free one where it belongs."""
    mask = len(table) - 1
    slot = ((np.int64(key) * 0x2545F491) >> 24) & mask
    while table[slot] != key and table[slot] != 0:
        slot = (slot + 1) & mask
    return int(slot)
