import os
import subprocess
import sys

from tests.support.programs import ROOT


def test_no_feed_crashes_or_spoils_the_state_and_the_newest_word_wins():
    run = subprocess.run(
        [sys.executable, "-m", "tests.properties.any_feed", "150"],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert run.stdout == "It holds.\n", run.stderr[-8000:]
