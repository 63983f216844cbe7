"""The text, lines and rows of the files that an evaluation reads."""

from io import StringIO
from pathlib import Path

from streamlink.values.errors import StreamlinkError


class BadGold(StreamlinkError):
    """A gold file that cannot be scored as it stands."""


def read_text(path: Path) -> str:
    """Line ends stay as they are, since offsets count them."""
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadGold(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    lines = StringIO(read_text(path), newline=None)
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def tab_cells(line: str) -> list[str]:
    """A spreadsheet quotes whole cells; the quotes of `"Weird Al" Yankovic` are part of it."""
    cells = (cell.strip() for cell in line.strip().split("\t"))
    return [cell[1:-1].replace('""', '"') if _is_quoted(cell) else cell for cell in cells]


def _is_quoted(cell: str) -> bool:
    return len(cell) > 1 and cell[0] == cell[-1] == '"'
