// Numbers and times as people read them.

export const number = (value) =>
  value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });

export const compact = (value) =>
  value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

export const percent = (share) => `${Math.round(100 * share)}%`;

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Whole percentages that add up to 100: the largest remainders are rounded up. */
export function percentages(shares) {
  const total = shares.reduce((sum, share) => sum + share);
  const exact = shares.map((share) => (100 * share) / total);
  const whole = exact.map(Math.floor);
  const byRemainder = [...exact.keys()].sort((a, b) => (exact[b] % 1) - (exact[a] % 1));
  for (const index of byRemainder.slice(0, 100 - whole.reduce((sum, each) => sum + each))) whole[index]++;
  return whole;
}

export const TYPES = { PER: "person", ORG: "organisation", LOC: "place", MISC: "other" };

export function kindOf({ kind, type }) {
  if (kind === "organization") return TYPES.ORG;
  return kind ?? (type === "MISC" ? null : TYPES[type]);
}

export function duration(seconds) {
  if (seconds < 90) return `${number(seconds)} s`;
  if (seconds < 90 * 60) return `${number(seconds / 60)} min`;
  if (seconds < 48 * 3600) return `${number(seconds / 3600)} h`;
  return `${number(seconds / 86400)} days`;
}

export const clock = (epochSeconds, timeStyle = "medium") =>
  new Date(epochSeconds * 1000).toLocaleTimeString("en-GB", { timeStyle });

/** A record gives a date without a time as midnight UTC, which is the day before in America. */
export function date(written, withTime = true) {
  const time = new Date(written);
  if (Number.isNaN(time.getTime())) return written;
  const isDay = time.getTime() % DAY === 0;
  const style = isDay ? { timeZone: "UTC" } : withTime && { timeStyle: "short" };
  return time.toLocaleString("en-GB", { dateStyle: "medium", ...style });
}

export function period(first, last) {
  if (!first) return null;
  const [from, to] = [date(first, false), date(last, false)];
  if (from === to) return from;
  const [start, end] = [from.split(" "), to.split(" ")];
  while (start.at(-1) === end.pop()) start.pop(); // the year and month are given once
  return `${start.join(" ")} – ${to}`;
}

export const DAY = 86_400_000;

/** The UTC day, as 2026-03-02, that is `days` after a day or a time. */
export const dayAfter = (written, days) =>
  new Date(Date.parse(written) + days * DAY).toISOString().slice(0, 10);

export const joined = (...parts) => parts.filter(Boolean).join(" · ");
