// Requests to the server, with this browser's secrets.

/** The server's refusal, or with the code "offline" its silence. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** What is kept while the page lasts, in a browser that stores nothing. @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`crossboard-${name}`) ?? unstored.get(name) ?? "";
  } catch {
    return unstored.get(name) ?? "";
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`crossboard-${name}`, value);
  } catch {
    unstored.set(name, value);
  }
}

function secrets() {
  if (!recall("token")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    remember("token", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return { token: recall("token"), key: recall("key") };
}

/**
 * A GET, or with a body a POST. A Blob is sent as it is, and anything else as JSON.
 * @param {string} path @param {unknown} [body] @param {AbortSignal} [signal]
 */
export async function send(path, body, signal) {
  const { token, key } = secrets();
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    headers: { "Crossboard-Token": token, "Crossboard-Key": key },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Refusal({ code: "offline", message: "the server does not answer" });
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => null);
  throw new Refusal(
    refusal?.error ?? { code: "error", message: `the server failed (${response.status})` },
  );
}

/**
 * As `send`, for an answer in JSON.
 * @param {string} path @param {unknown} [body] @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(path, body, signal) {
  return (await send(path, body, signal)).json();
}

/** Work of which only the latest counts, since the answer to any earlier would be out of date. */
export class Latest {
  #controller = new AbortController();

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async run(work) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  stop() {
    this.#controller.abort();
  }
}

/** @param {string} path */
export function openSocket(path) {
  const { token, key } = secrets();
  const url = location.origin.replace(/^http/, "ws") + path;
  return new WebSocket(url, ["crossboard", `token.${token}`, `key.${key}`]);
}

/**
 * Hands the server's answer to the browser as a file.
 * @param {string} name @param {string} path @param {unknown} [body]
 */
export async function download(name, path, body) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await send(path, body)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
