"""One memory for a whole group, shared through the evidence and cluster topics."""

from streamlink.stream.sharing.shared_memory import SharedMemory

__all__ = ["SharedMemory"]
