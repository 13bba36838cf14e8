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

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function ask(path, options = {}) {
  const response = await fetch(path, options).catch(() => {
    throw new Refusal("Emberwatch does not answer. Check the Wi-Fi.", "offline");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(answer.error ?? `Emberwatch answered ${response.status}.`, answer.kind ?? "http");
  return answer;
}

/**
 * @param {string} path
 * @param {unknown} body
 */
export function post(path, body = {}) {
  return ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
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
