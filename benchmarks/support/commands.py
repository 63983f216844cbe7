"""Times a `streamlink` command in a process of its own."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

import orjson
import psutil


class Cost(NamedTuple):
    wall: float
    cpu: float
    main_cpu: float  # without its helper processes


def run(*arguments, stdout=subprocess.DEVNULL):
    started = time.perf_counter()
    command = [sys.executable, "-m", "streamlink", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=stdout)
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    main = psutil.Process(process.pid).cpu_times()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    wall = time.perf_counter() - started
    return Cost(wall, usage.ru_utime + usage.ru_stime, main.user + main.system)


def write_lines(path, records):
    path.write_bytes(b"".join(orjson.dumps(record) + b"\n" for record in records))
    return path
