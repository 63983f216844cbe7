"""A real limit on a child process's memory."""

import resource

import psutil


def cap_memory(pid: int, more_megabytes: int) -> None:
    """From now on, an allocation fails once the process has grown by this much."""
    most = psutil.Process(pid).memory_info().data + more_megabytes * 2**20
    _, hard_limit = resource.prlimit(pid, resource.RLIMIT_DATA)
    resource.prlimit(pid, resource.RLIMIT_DATA, (most, hard_limit))
