"""The table of what `kb add` made of each row."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from streamlink.cli.display.terminal import safe, say

if TYPE_CHECKING:
    from streamlink.kb.edits.editor import RowOutcome

_WIDEST = 40


def show_outcomes(outcomes: Sequence[tuple[int, "RowOutcome"]], rejected: int) -> None:
    """Prints the table on stdout, with the doubtful rows last, and the totals on stderr."""
    table = [("line", "result", "id", "name", "in the KB")]
    for line, row in sorted(outcomes, key=lambda each: each[1].result == "doubtful"):
        entities = " or ".join(f"{title} ({public_id})" for public_id, title in row.entities)
        if entities and row.result == "added":
            entities = f"a namesake of {entities}"
        if row.result != "unchanged":
            table.append((str(line), row.result, row.id, row.title, entities))
    if len(table) > 1:
        widths = [min(max(map(len, column)), _WIDEST) for column in zip(*table, strict=True)]
        lines = ("  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table)
        click.echo("\n".join(map(safe, lines)))

    counts = Counter[str](row.result for _, row in outcomes)
    totals = [f"{counts[result]:,} {result}" for result in ("added", "updated")]
    totals += [f"{counts[r]:,} {r}" for r in ("attached", "unchanged", "doubtful") if counts[r]]
    say(f"{', '.join(totals)}, {rejected:,} rejected")
    if any(row.result == "added" and row.entities for _, row in outcomes):
        say("If a namesake is the KB's entity after all, put that entity's id in a column `match`.")
    if counts["doubtful"]:
        say(
            "Doubtful rows were left out, and give no alerts yet. To settle one, add a column "
            "`match` with the right entity's id, or with `new`, and add the file again."
        )
