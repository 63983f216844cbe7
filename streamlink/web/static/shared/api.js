// Calls to the server. Addresses are relative, so the page works under a proxy's prefix.

class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const token = () => sessionStorage.getItem("token");

/** What the server offers: the fields `source`, `database` and `editing` of its overview. */
export const offers = {};

async function call(path, request, seconds) {
  const headers = { "Content-Type": "application/json" };
  if (token()) headers.Authorization = `Bearer ${token()}`;
  let response;
  try {
    response = await fetch(path, { ...request, headers, signal: AbortSignal.timeout(1000 * seconds) });
  } catch {
    throw new Error("The server does not answer. Is streamlink serve still running?");
  }
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({ error: `HTTP ${response.status}` }));
  throw new Refused(error, response.status);
}

/** Leaves out empty values, and repeats the name for each item of a list. */
export function queryString(query) {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  const text = new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")).toString();
  return text && `?${text}`;
}

export const get = (path, query = {}) => call(path + queryString(query), {}, 30);

export const getOne = (path, id, query) => get(`${path}/${encodeURIComponent(id)}`, query);

export const post = (path, body) => call(path, { method: "POST", body: JSON.stringify(body) }, 300);

/** The KB's descriptions and links, by id. They only adorn a page, so a failure gives none. */
export async function describe(ids) {
  const { entities } = await get("kb", { id: ids }).catch(() => ({ entities: [] }));
  return new Map(entities.map((entity) => [entity.id, entity]));
}
