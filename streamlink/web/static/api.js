// Calls to the server. Addresses are relative, so the page works under a proxy's prefix.

export class Unauthorised extends Error {}

export const setToken = (token) => sessionStorage.setItem("token", token);
export const hasToken = () => sessionStorage.getItem("token") !== null;

async function call(path, request = {}) {
  const headers = { "Content-Type": "application/json" };
  if (hasToken()) headers.Authorization = `Bearer ${sessionStorage.getItem("token")}`;
  let response;
  try {
    response = await fetch(path, { ...request, headers, signal: AbortSignal.timeout(30_000) });
  } catch {
    throw new Error("The server does not answer. Is streamlink serve still running?");
  }
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({ error: `HTTP ${response.status}` }));
  throw response.status === 401 ? new Unauthorised(error) : new Error(error);
}

export const fetchOverview = (minutes) => call(`overview?minutes=${minutes}`);

export const explainText = (text) =>
  call("link?explain=true", { method: "POST", body: JSON.stringify({ text }) });
