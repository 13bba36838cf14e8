// This device's camera: opening it, and taking JPEGs from it.
import { el } from "../lib/dom.js";

const LONGEST_SIDE = 1920;
const QUALITY = 0.85;
const canvas = el("canvas");

/** @type {Record<string, string>} */
const CAUSES = {
  NotAllowedError: "The browser was told not to use the camera. Allow it in this site's settings, and try again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera. Close it, and try again.",
};

/**
 * @param {string} lens a device id; with none, the rear lens
 * @returns {Promise<MediaStream>} or an error that is fit to show
 */
export async function openLens(lens) {
  const which = lens ? { deviceId: { exact: lens } } : { facingMode: { ideal: "environment" } };
  const video = { ...which, width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 15 } };
  try {
    return await navigator.mediaDevices.getUserMedia({ video, audio: false });
  } catch (error) {
    if (lens) return openLens("");
    throw new Error(CAUSES[/** @type {Error} */ (error).name] ?? "The camera could not be started. Try again.");
  }
}

export async function lenses() {
  return (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
}

/**
 * @param {HTMLVideoElement} video
 * @returns {Promise<Blob | null>} null until it has a picture
 */
export async function photograph(video) {
  if (video.readyState < video.HAVE_CURRENT_DATA) return null;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.drawImage(video, 0, 0, width, height);
  // toBlob waits for an idle moment, which can take a second in a covered window.
  const bytes = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1] ?? "");
  const jpeg = new Uint8Array(bytes.length);
  for (let index = 0; index < bytes.length; index++) jpeg[index] = bytes.charCodeAt(index);
  return new Blob([jpeg], { type: "image/jpeg" });
}
