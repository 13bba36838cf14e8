// Step one: pick a camera, aim it, and lock its settings.

import { canLendWebcam, invitePhone, lendWebcam } from "../devices/invite-camera.js";
import { ask, post } from "../lib/api.js";
import { button, el, fill, toast } from "../lib/dom.js";
import { askForAddress } from "./camera-address.js";
import { address, draft, isCampfire, keepLooking, send, waitFor } from "./draft.js";
import { shape } from "./marks.js";
import { placement } from "./placement.js";
import { Stage } from "./stage.js";

const UNLOCKED = "Lock light and focus once the room is lit for play.";

/**
 * The live picture, with what is wrong with it.
 * @param {HTMLElement} pictures
 */
export function advisedPreview(pictures) {
  const stage = new Stage(pictures).showLive();
  keepLooking(stage.element, 1200, async () => {
    const { advice, outline } = await ask(address("advice")).catch((error) => ({ advice: [error.message] }));
    const unseen = isCampfire() ? "The light is fine." : "Light and focus are fine. Is all of the board in view?";
    const fine = outline ? "The picture looks good." : unseen;
    stage.say(advice.join(" ") || fine, advice.length ? "bad" : "good");
    stage.marks = () => (outline ? [shape(outline, "outline")] : []);
    stage.draw();
  });
  return stage;
}

/**
 * Shows the live picture and a button that takes a photo.
 * @param {import("./types.js").Screen} screen
 * @param {string[]} words a title, and what to put before the camera
 * @param {() => unknown} take
 * @param {HTMLElement | false} back
 */
export function askForPhoto({ pictures, panel }, [title, what], take, back) {
  const stage = new Stage(fill(pictures)).showLive();
  fill(
    panel,
    el("h2", {}, title),
    el("p", { class: "dim" }, `${what} Hands away!`),
    back,
    button("Take the photo", take, { class: "primary next" }),
  );
  return stage;
}

/** @param {Record<string, boolean>} locked */
function lockWords(locked) {
  const those = (/** @type {boolean} */ took) =>
    Object.keys(locked)
      .filter((setting) => locked[setting] === took)
      .join(", ")
      .replace("_", " ");
  return [those(true) && `Locked: ${those(true)}.`, those(false) && `This camera cannot lock: ${those(false)}.`];
}

/** @param {import("./types.js").Screen} screen */
export async function cameraStep({ pictures, panel, go }) {
  advisedPreview(pictures);
  const lockNote = el("p", { class: "dim" }, draft.lock_camera ? "Locked." : UNLOCKED);

  const choose = async (/** @type {string} */ spec) => {
    if (await waitFor("Starting the camera…", post(address("camera"), { spec }))) go("camera");
  };
  const lock = async () => {
    const answer = await waitFor("Locking…", send("lock"));
    if (!answer) return;
    fill(lockNote, lockWords(answer.locked).filter(Boolean).join(" ") || "This camera has nothing to lock.");
    unlock.hidden = !draft.lock_camera;
    lockNote.scrollIntoView({ block: "center" });
  };
  const unlock = button("Unlock", async () => {
    if (!(await waitFor("Unlocking…", send("unlock")))) return;
    fill(lockNote, UNLOCKED);
    unlock.hidden = true;
  });
  unlock.hidden = !draft.lock_camera;

  /** @type {{ cameras: { spec: string, label: string, chosen: boolean }[], [more: string]: any }} */
  const { cameras, on, practice, elsewhere } = await ask(address("cameras")).catch((error) => {
    toast(error);
    return { cameras: [] };
  });
  fill(
    panel,
    el("h2", {}, on ? "Aim the camera" : "Pick a camera"),
    on && placement(),
    practice && el("p", { class: "warning" }, "This is the practice table, not a camera."),
    elsewhere && el("p", { class: "dim" }, `${elsewhere} is in use.`),
    !on && !cameras.length && el("p", { class: "warning" }, "No camera is plugged in."),
    el(
      "div",
      { class: "choices" },
      on && button("Lock settings", lock),
      on && unlock,
      cameras.map(({ spec, label, chosen }) => button(label, () => choose(spec), { "aria-pressed": chosen })),
      button("Find cameras", () => go("camera")),
      button("Use a phone", () => invitePhone().then(() => go("camera"), toast)),
      canLendWebcam() && button("Use this computer's webcam", () => lendWebcam().then(() => go("camera"), toast)),
      button("Enter an address", () => askForAddress(() => go("camera"))),
      on && !draft.saved?.watched && button("Only the cards", () => go("piles")),
    ),
    on ? lockNote : placement(),
    isCampfire()
      ? button("Next", () => go("card"), { class: "primary next", disabled: !on })
      : button(on ? "Next" : "Just a map, no camera", () => go(on ? "board" : "map"), { class: "primary next" }),
  );
}
