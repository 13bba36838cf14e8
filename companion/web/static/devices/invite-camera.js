// Making a phone, or this computer's webcam, the camera.
import { ask, post } from "../lib/api.js";
import { closeSheet, el, sheet } from "../lib/dom.js";

/**
 * Waits for the first picture from a browser that has just begun to send.
 * @param {() => boolean} wanted
 */
async function firstPicture(wanted) {
  const before = (await ask("/api/camera/sender")).sender;
  while (wanted()) {
    await new Promise((resolve) => setTimeout(resolve, 700));
    const now = await ask("/api/camera/sender").catch(() => null);
    if (now?.sending && now.sender !== before) return true;
  }
  return false;
}

/** Shows a QR code. It settles when a phone is sending, or when the sheet is closed. */
export async function invitePhone() {
  const { qr, link } = await post("/api/camera/invite");
  const panel = sheet(
    "Use a phone as the camera",
    el("img", { src: qr, alt: "A QR code for the phone", style: "width: min(280px, 60vw); align-self: center" }),
    el("p", {}, "Scan this with a phone on the same Wi-Fi. It needs no app, and its page says what to tap."),
    el("p", { class: "dim", style: "word-break: break-all" }, "Or open ", el("span", { id: "invitation" }, link)),
  );
  if (await firstPicture(() => panel.isConnected)) closeSheet();
}

/** A browser lends its camera to localhost and to https. */
export const canLendWebcam = () => window.isSecureContext && "mediaDevices" in navigator;

/** Opens the camera's page in a window of its own, which must stay open. It settles when that is sending or closed. */
export async function lendWebcam() {
  let opened = /** @type {Window | null} */ (null);
  const arrival = firstPicture(() => !!opened && !opened.closed);
  opened = window.open("/camera", "emberwatch-camera", "popup,width=560,height=560");
  if (!opened) throw new Error("The browser blocked the camera's window. Allow pop-ups for this page.");
  await arrival;
}
