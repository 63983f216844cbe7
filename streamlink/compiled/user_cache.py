"""The cache folder. It is apart from `kernel` so that using it does not import numba."""

from pathlib import Path

import platformdirs


def user_cache() -> Path | None:
    """Our folder in the user's cache. A container's user may have no home, and so no cache."""
    try:
        return platformdirs.user_cache_path("streamlink-news")
    except RuntimeError:
        return None
