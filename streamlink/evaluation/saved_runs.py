"""A run's counts for each document, kept so that a later run can be compared with it."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import msgspec
import numpy as np

from streamlink.evaluation.bootstrap import Estimate, Formula, Measure
from streamlink.evaluation.evaluate import Evaluation
from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import Versioned, decode_versioned

FORMAT = 1


class SavedRun(Versioned):
    """For each gold file, known by its content: each measure's formula and counts."""

    files: dict[str, dict[str, tuple[Formula, list[list[float]]]]]

    def gains(self, report: Evaluation) -> dict[str, Estimate]:
        """How far `report` is above this run, for each measure that both have."""
        saved = self.files.get(_digest(report))
        if saved is None:
            raise StreamlinkError(
                "The baseline was not run on these gold documents. Make it again with --save."
            )
        return {
            name: report.measures[name].gain_over(Measure(formula, np.array(counts)))
            for name, (formula, counts) in saved.items()
            if name in report.measures
        }


def save_run(reports: Iterable[Evaluation], path: Path) -> None:
    files = {
        _digest(report): {
            name: (tally.formula, tally.counts.tolist()) for name, tally in report.measures.items()
        }
        for report in reports
    }
    path.write_bytes(msgspec.json.encode(SavedRun(FORMAT, files)))


def load_run(path: Path) -> SavedRun:
    try:
        return decode_versioned(path.read_bytes(), SavedRun, what=str(path), known=FORMAT)
    except msgspec.MsgspecError as error:
        raise StreamlinkError(f"{path} was not made by `evaluate --save`: {error}") from None


def _digest(report: Evaluation) -> str:
    content = [(d.text, [(m.span, m.referent) for m in d.mentions]) for d in report.documents]
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:16]
