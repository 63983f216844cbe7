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
    """For each gold file, keyed by a digest of its content: each measure's formula and counts."""

    files: dict[str, dict[str, tuple[Formula, list[list[float]]]]]

    def gains(self, evaluation: Evaluation) -> dict[str, Estimate]:
        """How far `evaluation` is above this run, for each measure that both have."""
        saved = self.files.get(_digest(evaluation))
        if saved is None:
            raise StreamlinkError(
                "The baseline was not run on these gold documents. Make it again with --save."
            )
        return {
            name: evaluation.measures[name].gain_over(Measure(formula, np.array(counts)))
            for name, (formula, counts) in saved.items()
            if name in evaluation.measures
        }


def save_run(evaluations: Iterable[Evaluation], path: Path) -> None:
    files = {
        _digest(evaluation): {
            name: (measure.formula, measure.counts.tolist())
            for name, measure in evaluation.measures.items()
        }
        for evaluation in evaluations
    }
    path.write_bytes(msgspec.json.encode(SavedRun(FORMAT, files)))


def load_run(path: Path) -> SavedRun:
    try:
        return decode_versioned(path.read_bytes(), SavedRun, what=str(path), known=FORMAT)
    except msgspec.MsgspecError as error:
        raise StreamlinkError(f"{path} was not made by `evaluate --save`: {error}") from None


def _digest(evaluation: Evaluation) -> str:
    content = [(d.text, [(m.span, m.referent) for m in d.mentions]) for d in evaluation.documents]
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:16]
