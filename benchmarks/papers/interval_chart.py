"""An SVG chart of estimates: a dot and a line for each one's interval."""

from collections.abc import Mapping
from html import escape
from math import ceil, floor

from streamlink.evaluation.bootstrap import Estimate

WIDTH, LEFT, RIGHT, ROW, TICK = 760, 330, 690, 24, 5


def interval_chart(estimates: Mapping[str, Estimate], axis_label: str) -> str:
    """The estimates are shares, and are drawn in percent."""
    first = TICK * floor(min(100 * estimate.low for estimate in estimates.values()) / TICK)
    last = TICK * ceil(max(100 * estimate.high for estimate in estimates.values()) / TICK)
    bottom = ROW * (len(estimates) + 1)

    def x(percent: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (percent - first) / max(last - first, TICK), 1)

    shapes = ['<rect width="100%" height="100%" fill="white"/>']
    for tick in range(first, last + 1, TICK):
        shapes.append(f'<path d="M{x(tick)} {ROW // 2}V{bottom - ROW // 2}" stroke="#ddd"/>')
        shapes.append(_text(x(tick), bottom, str(tick), "middle"))
    shapes.append(_text((LEFT + RIGHT) / 2, bottom + ROW, axis_label, "middle"))
    for row, (label, estimate) in enumerate(estimates.items(), 1):
        (value, low, high), y = (100 * part for part in estimate), ROW * row
        shapes += [
            _text(10, y, label, "start"),
            f'<path d="M{x(low)} {y}H{x(high)}" stroke="#2b6cb0" stroke-width="2"/>',
            f'<circle cx="{x(value)}" cy="{y}" r="4" fill="#2b6cb0"/>',
            _text(WIDTH - 10, y, f"{value:.1f}", "end"),
        ]
    size = f'width="{WIDTH}" height="{bottom + 2 * ROW}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
    return "\n".join([opening, *shapes, "</svg>\n"])


def _text(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y + 4}" font-size="13" text-anchor="{anchor}">{escape(text)}</text>'
