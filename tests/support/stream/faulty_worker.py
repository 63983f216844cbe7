"""The `streamlink` command with faults put into its worker.

    python -m tests.support.stream.faulty_worker FAULT[,FAULT...] worker ...

A crash comes with the first batch that has records, and is a SIGKILL.
"""

import asyncio
import os
import signal
import sys
import time

from streamlink.cli.main import main
from streamlink.linking.engine import Engine
from streamlink.stream.sharing.shared_memory import SharedMemory
from streamlink.stream.worker.agent import LinkingAgent
from streamlink.stream.worker.batches import COMMIT_SECONDS

POISON = "poison"  # an article with this id meets a bug
HANG = "hang"  # and one with this id never ends


def faulty(*faults: str) -> tuple[str, ...]:
    """The `program` for `Group.start`."""
    return (sys.executable, "-m", __name__, ",".join(faults))


async def _crash() -> None:
    await asyncio.sleep(3 * COMMIT_SECONDS)  # time for any commit that should not be made
    os.kill(os.getpid(), signal.SIGKILL)


def _crash_before_delivery() -> None:
    publish = SharedMemory.publish

    async def crash_with_reports(self, reached=None):
        await (_crash() if self.memory._unconfirmed else publish(self, reached))

    SharedMemory.publish = crash_with_reports


def _crash_with_evidence_only() -> None:
    LinkingAgent._confirm = lambda self, results: _crash()


def _crash_before_commit() -> None:
    confirm = LinkingAgent._confirm

    async def confirm_and_crash(self, results):
        await confirm(self, results)
        await _crash()

    LinkingAgent._confirm = confirm_and_crash


def _early_commit() -> None:
    handle = LinkingAgent._handle

    async def commit_and_handle(self, batch):
        self.app.finish(batch, batch.next_offsets)
        await self.app.commit_finished()
        await handle(self, batch)

    LinkingAgent._handle = commit_and_handle


def _bugs() -> None:
    """They strike after the memory has recalled the batch."""
    second_pass = Engine.second_pass

    def with_bugs(self, drafts, *arguments):
        ids = [draft.evidence.article for draft in drafts]
        if POISON in ids:
            raise ZeroDivisionError("a bug")
        if HANG in ids:
            time.sleep(3600)
        return second_pass(self, drafts, *arguments)

    Engine.second_pass = with_bugs


_FAULTS = {
    "crash-before-delivery": _crash_before_delivery,
    "crash-with-evidence-only": _crash_with_evidence_only,
    "crash-before-commit": _crash_before_commit,
    "early-commit": _early_commit,
    "bugs": _bugs,
}

if __name__ == "__main__":
    for name in sys.argv.pop(1).split(","):
        _FAULTS[name]()
    main()
