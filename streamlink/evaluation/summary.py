"""An evaluation as plain data, and as lines of text."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from streamlink.evaluation.bootstrap import Estimate
from streamlink.evaluation.evaluate import Evaluation
from streamlink.evaluation.mistakes import MistakeKind
from streamlink.evaluation.saved_runs import SavedRun

Summary = dict[str, Any]


def summarise(
    file: str, result: Evaluation, *, baseline: SavedRun | None = None, list_errors: bool = False
) -> Summary:
    """What `evaluate --json` prints for one gold file."""
    measures: dict[str, dict[str, Any]] = {
        name: {**_rounded(measure.estimate()), "size": measure.size}
        for name, measure in result.measures.items()
    }
    for name, gain in (baseline.gains(result) if baseline else {}).items():
        measures[name]["gain"] = _rounded(gain)
    mistakes = sorted(result.mistakes(), key=lambda each: list(MistakeKind).index(each.kind))
    return {
        "file": file,
        "documents": len(result.documents),
        "mentions": sum(len(document.scored_mentions) for document in result.documents),
        "measures": measures,
        "error_counts": dict(Counter(mistake.kind.value for mistake in mistakes)),
        **({"errors": msgspec.to_builtins(mistakes)} if list_errors else {}),
    }


def summary_lines(summary: Summary) -> Iterator[str]:
    """A table in percent, then the errors by kind."""
    yield "{file}: {documents:,} documents, {mentions:,} mentions".format(**summary)
    measures = summary["measures"]
    if measures:
        gain = "    gain (95% interval)" if any("gain" in row for row in measures.values()) else ""
        yield f"  {'measure':<24}{'%':>5} {'(95% interval)':<16}{'over':>8}{gain}"
    for name, row in measures.items():
        gain = f"   {percent(row['gain'], '+')}" if "gain" in row else ""
        yield f"  {name:<24}{percent(row):<22}{row['size']:>8,}{gain}"
    for kind, count in summary["error_counts"].items():
        yield f"  {kind}: {count:,}"
        for error in summary.get("errors", ()):
            if error["kind"] == kind:
                answers = f"gold {error['gold'] or '-'}, got {error['predicted'] or '-'}"
                yield f"    {error['document']}:{error['start']}  {answers}  | {error['context']}"


def _rounded(estimate: Estimate) -> dict[str, float]:
    return {field: round(value, 5) for field, value in estimate._asdict().items()}


def percent(estimate: dict[str, float], sign: str = "") -> str:
    value, low, high = (100 * estimate[field] for field in Estimate._fields)
    return f"{value:{sign}5.1f} ({low:{sign}.1f} to {high:{sign}.1f})"
