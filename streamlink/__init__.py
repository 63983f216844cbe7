"""Links the names in news to Wikipedia entities."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from streamlink.linking.linker import Linker
    from streamlink.stream.subscribe import subscribe
    from streamlink.values.errors import StreamlinkError

__all__ = ["Linker", "StreamlinkError", "subscribe"]

# Imported on first use, so that `streamlink --help` loads neither numba nor Kafka.
_HOMES = {
    "Linker": "streamlink.linking.linker",
    "StreamlinkError": "streamlink.values.errors",
    "subscribe": "streamlink.stream.subscribe",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'streamlink' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
