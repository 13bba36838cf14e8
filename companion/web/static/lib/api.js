// Talking to the server.

/** The server said no, or did not answer. The message is fit to show. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} kind
   */
  constructor(message, kind) {
    super(message);
    this.kind = kind;
  }
}

const MOST_BYTES = 16 * 2 ** 20; // the server hangs up on more, which a browser reports as no answer
const RETRY_PAUSES = [300, 1200];

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function ask(path, options = {}) {
  if (options.body instanceof Blob && options.body.size > MOST_BYTES) {
    throw new Refusal("That file is larger than 16 MB.", "http");
  }
  const silence = () => Promise.reject(new Refusal("Emberwatch does not answer. Check the Wi-Fi.", "offline"));
  const response = await fetch(path, options).catch(silence);
  const answer = await response.json().catch(response.ok ? silence : () => ({}));
  if (answer.kind === "unpaired") location.assign("/pair");
  if (!response.ok) throw new Refusal(answer.error ?? `Emberwatch answered ${response.status}.`, answer.kind ?? "http");
  return answer;
}

/**
 * Tries again if no answer comes. The key lets the server count it once, in case only the answer was lost.
 * @param {string} path
 * @param {unknown} body
 */
export async function post(path, body = {}) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  const send = () => ask(path, { method: "POST", headers, body: JSON.stringify(body) });
  for (const pause of RETRY_PAUSES) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof Refusal && error.kind === "offline")) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return send();
}

/**
 * Keeps a picture fresh by polling single JPEGs: a stream would hold one of the browser's six connections.
 * It stops once the picture has left the page.
 * @param {HTMLImageElement} image
 * @param {string} path
 * @param {number} pause milliseconds between pictures
 */
export function keepFresh(image, path, pause = 150) {
  const next = async () => {
    const response = await fetch(path).catch(() => null);
    const picture = response?.ok ? await response.blob().catch(() => null) : null;
    const old = image.src;
    if (picture) image.src = URL.createObjectURL(picture);
    setTimeout(() => {
      if (picture) URL.revokeObjectURL(old);
      if (image.isConnected) next();
    }, pause);
  };
  next();
  return image;
}
