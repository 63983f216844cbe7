// A small time chart in SVG.

import { svg } from "../shared/dom.js";
import { clock, compact, joined, number } from "../shared/format.js";

const MARGIN = { left: 44, right: 16, top: 20, bottom: 24 };

/** The least round number that is at least `value` and has a round half. */
export function ceiling(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * [1, 1.2, 1.6, 2, 3, 4, 6, 8, 10].find((step) => step * unit >= value);
}

export class Chart {
  /** `series` names the fields of each point to draw; they are also the CSS classes. */
  constructor(container, label, series) {
    Object.assign(this, { container, label, series, points: [], pointer: null });
    new ResizeObserver(() => this.draw()).observe(container);
    container.addEventListener("pointermove", (event) => this.pointAt(event.clientX));
    container.addEventListener("pointerleave", () => this.pointAt(null));
  }

  show(points) {
    this.points = points;
    this.draw();
  }

  pointAt(clientX) {
    this.pointer = clientX === null ? null : clientX - this.container.getBoundingClientRect().left;
    this.draw();
  }

  draw() {
    const { clientWidth: width, clientHeight: height } = this.container;
    if (!width || !this.points.length) return;
    const scale = this.scale(width, height);
    this.container.replaceChildren(
      svg("svg", { width, height, role: "img", "aria-label": this.label },
        this.gaps(scale),
        this.axes(scale),
        this.series.map((name) => this.curve(name, scale)),
        this.pointer !== null && this.reading(scale)),
    );
  }

  scale(width, height) {
    const end = this.points.at(-1).time;
    const start = Math.min(this.points[0].time, end - 30);
    const values = this.points.flatMap((point) => this.series.map((name) => point[name]));
    const most = ceiling(Math.max(2, ...values));
    const [across, up] = [width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
    return {
      start, end, most,
      x: (time) => MARGIN.left + (across * (time - start)) / (end - start),
      y: (value) => MARGIN.top + up * (1 - value / most),
    };
  }

  axes({ start, end, most, x, y }) {
    const levels = [0, most / 2, most].flatMap((level) => [
      svg("line", { x1: x(start), x2: x(end), y1: y(level), y2: y(level) }),
      svg("text", { x: x(start) - 8, y: y(level) + 4, "text-anchor": "end" }, compact(level)),
    ]);
    const style = end - start > 600 ? "short" : "medium";
    const times = Object.entries({ start, middle: (start + end) / 2, end }).map(([anchor, time]) =>
      svg("text", { x: x(time), y: y(0) + 16, "text-anchor": anchor }, clock(time, style)));
    return [...levels, ...times];
  }

  /** The runs of points that have a value for `name`, with no gap in the measurements. */
  runs(name) {
    const runs = [[]];
    for (const point of this.points) {
      if (point.after_gap) runs.push([]);
      if (point[name] !== null) runs.at(-1).push(point);
    }
    return runs.filter((run) => run.length);
  }

  curve(name, { x, y }) {
    return svg("g", { class: name }, this.runs(name).map((run) => {
      const line = run.map((point) => `${x(point.time)},${y(point[name])}`).join(" ");
      const floor = `${x(run.at(-1).time)},${y(0)} ${x(run[0].time)},${y(0)}`;
      return [
        svg("polygon", { class: "area", points: `${line} ${floor}` }),
        svg("polyline", { class: "stroke", points: line }),
      ];
    }));
  }

  gaps({ most, x, y }) {
    return this.points.map((point, index) => {
      if (!index || !point.after_gap) return null;
      const from = x(this.points[index - 1].time);
      const box = { x: from, y: y(most), width: x(point.time) - from, height: y(0) - y(most) };
      return svg("rect", { class: "gap", ...box }, svg("title", {}, "Nothing was measured"));
    });
  }

  reading({ end, most, x, y }) {
    const distance = (point) => Math.abs(x(point.time) - this.pointer);
    const point = this.points.reduce((a, b) => (distance(a) <= distance(b) ? a : b));
    const values = this.series.map((name) => `${name} ${point[name] === null ? "–" : number(point[name])}`);
    return [
      svg("line", { class: "cursor", x1: x(point.time), x2: x(point.time), y1: y(0), y2: y(most) }),
      svg("text", { class: "reading", x: x(end), y: y(most) - 6, "text-anchor": "end" },
        joined(clock(point.time), ...values)),
    ];
  }
}
