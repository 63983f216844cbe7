"""Times `kb build` and measures its memory and disk, on the slice or on synthetic dumps."""

import contextlib
import multiprocessing
import os
import shutil
import sys
import time
from pathlib import Path

import click
import psutil

from benchmarks.kb_build.synthetic_dump import generate
from streamlink.kb.store import KnowledgeBase

_COLUMNS = (
    "dump|entities|redirects|links|wall s|CPU s|of which reading|peak memory GB|peak disk GB|KB GB"
)


def folder_size(folder: Path) -> int:
    size = 0
    with contextlib.suppress(FileNotFoundError):  # the build deletes as it goes
        for file in folder.rglob("*"):
            size += file.stat().st_size
    return size


def family_usage(process: psutil.Process) -> tuple[int, float]:
    """The resident bytes of a process and its children, and their CPU seconds."""
    memory, cpu = 0, 0.0
    with contextlib.suppress(psutil.NoSuchProcess):
        for member in (process, *process.children(recursive=True)):
            memory += member.memory_info().rss
            cpu += sum(member.cpu_times()[:4])
    return memory, cpu


def measure(name: str, dump: Path, out: Path, memory: str) -> None:
    shutil.rmtree(out, ignore_errors=True)
    log = out.with_suffix(".log")
    command = ["kb", "build", str(dump), "--out", str(out), "--no-fit", "--memory", memory]
    start, before = time.monotonic(), sum(os.times()[2:4])
    peak_memory = peak_disk = reading = 0.0
    with log.open("w") as messages:
        build = psutil.Popen([sys.executable, "-m", "streamlink", *command], stderr=messages)
    for tick in range(sys.maxsize):
        resident, cpu = family_usage(build)
        peak_memory = max(peak_memory, resident)
        if "Listing pages" not in log.read_text():
            reading = cpu
        if tick % 20 == 0:
            peak_disk = max(peak_disk, folder_size(out))
        if build.poll() is not None:
            break
        time.sleep(0.25)
    if build.returncode:
        raise click.ClickException(log.read_text())
    wall, cpu = time.monotonic() - start, sum(os.times()[2:4]) - before
    with KnowledgeBase.open(out) as kb:
        counts = kb.info.entities, kb.info.details["redirects"], kb.info.links, wall, cpu, reading
    sizes = (size / 2**30 for size in (peak_memory, peak_disk, folder_size(out)))
    cells = [name, *(f"{count:,.0f}" for count in counts), *(f"{size:.2f}" for size in sizes)]
    print(f"| {' | '.join(cells)} |", flush=True)


@click.command(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--work", type=click.Path(path_type=Path), required=True, help="For dumps and KBs.")
@click.option("--scale", type=float, multiple=True, help="1 is 7M entities. Default: the slice.")
@click.option("--memory", default="4GB")
def main(data: Path, work: Path, scale: tuple[float, ...], memory: str) -> None:
    work.mkdir(parents=True, exist_ok=True)
    dumps = {share: work / f"dump-{share * 100:g}" for share in scale}
    if missing := {share: folder for share, folder in dumps.items() if not folder.exists()}:
        generator = multiprocessing.Process(target=generate, args=(data, missing))
        generator.start()  # apart, so that its memory is given back
        generator.join()
    print(f"| {_COLUMNS.replace('|', ' | ')} |\n{'|---' * 10}|")
    if not scale:
        measure("slice", data / "wiki-slice", work / "kb-slice", memory)
    for share, folder in dumps.items():
        measure(f"synthetic, {share:.0%}", folder, work / f"kb-{share * 100:g}", memory)


if __name__ == "__main__":
    main()
