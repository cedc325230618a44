// Requests to the server. The page and the service worker both use these.

const TIMEOUT = 10000;

/** Waits for so long, or until `signal` is aborted. */
export const pause = (milliseconds, signal) =>
  new Promise((resume) => {
    setTimeout(resume, milliseconds);
    signal?.addEventListener("abort", resume);
  });

/** A fetch with a time limit. Safari has `AbortSignal.timeout` only from version 16. */
export function ask(address, options = {}, timeout = TIMEOUT) {
  const request = new AbortController();
  pause(timeout, options.signal).then(() => request.abort());
  return fetch(address, { ...options, signal: request.signal });
}

export const post = (address, fields) =>
  ask(address, { method: "POST", body: new URLSearchParams(fields) });

/** Whether an answer is from our server, and not from a dead tunnel or a station's Wi-Fi. */
export const isOurs = (response) => response.headers.has("Content-Security-Policy");

/** Tries one tap, and says whether it is done with. The server counts a token once. */
export async function deliver(address, { game, token, command, text }) {
  const sent = command ? { command } : { text };
  const response = await post(address, { game, token, ...sent, quiet: 1 }).catch(() => null);
  return [204, 400, 413].includes(response?.status);
}
