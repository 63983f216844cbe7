// Numbers and times as people read them.

export const number = (value) =>
  value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });

export const compact = (value) =>
  value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

export const percent = (share) => `${Math.round(100 * share)}%`;

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export function duration(seconds) {
  if (seconds < 90) return `${number(seconds)} s`;
  if (seconds < 90 * 60) return `${number(seconds / 60)} min`;
  if (seconds < 48 * 3600) return `${number(seconds / 3600)} h`;
  return `${number(seconds / 86400)} days`;
}

export const clock = (epochSeconds, timeStyle = "medium") =>
  new Date(epochSeconds * 1000).toLocaleTimeString("en-GB", { timeStyle });

export function date(written) {
  const time = new Date(written);
  if (Number.isNaN(time.getTime())) return written;
  return time.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

export const joined = (...parts) => parts.filter(Boolean).join(" · ");
