"""Gives the free parts of the C heap back to the system."""

import asyncio
import ctypes

_PAUSE_SECONDS = 5


async def keep_trimming() -> None:
    """glibc keeps what is freed between blocks that are in use, about 20 MB in a worker."""
    trim = getattr(ctypes.CDLL(None), "malloc_trim", lambda _: None)  # other C libraries lack it
    while True:
        await asyncio.sleep(_PAUSE_SECONDS)
        trim(0)
