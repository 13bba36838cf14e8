// Paired devices, backups, and wiping the footage.
import { ask, post } from "../lib/api.js";
import { button, byId, closeSheet, el, fill, sheet, toast } from "../lib/dom.js";

/** @typedef {{id: string, name: string, paired: string, this: boolean}} Device */

const PIECE = 4 * 2 ** 20;
const file = /** @type {HTMLInputElement} */ (byId("file"));
let drawn = "";

/**
 * @param {string} title
 * @param {string} consequence
 * @param {string} yes
 * @param {() => Promise<unknown>} deed
 */
function confirmThen(title, consequence, yes, deed) {
  const go = () => {
    closeSheet();
    deed().catch(toast);
  };
  const choices = [button(yes, go, { class: "primary" }), button("Leave it", closeSheet)];
  sheet(title, el("p", {}, consequence), el("div", { class: "row" }, choices));
}

/** @param {string} text */
const warning = (text) => el("p", { class: "warning" }, text);

/** @param {Device} device */
function rename(device) {
  const name = el("input", { value: device.name, maxlength: 40, required: true, "aria-label": "Name" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    post(`/api/devices/${device.id}/rename`, { name: name.value }).then(listDevices).then(closeSheet, toast);
  };
  sheet(
    `Rename ${device.name}`,
    el("form", { class: "row", onsubmit }, name, el("button", { class: "primary" }, "Save")),
  );
  name.select();
}

/** @param {Device} device */
function row(device) {
  const remove = () => post(`/api/devices/${device.id}/remove`).then(listDevices);
  const outcome = `${device.this ? "This is the device that you are using. " : ""}It will have to pair again.`;
  const day = new Date(`${device.paired}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
  return el(
    "div",
    { class: "row device" },
    el("span", {}, el("b", {}, device.name), device.this && " (this one)", el("span", { class: "dim" }, ` · ${day}`)),
    button("Rename", () => rename(device), { "aria-label": `Rename ${device.name}` }),
    button("Remove", () => confirmThen(`Remove ${device.name}?`, outcome, "Remove it", remove), {
      "aria-label": `Remove ${device.name}`,
    }),
  );
}

async function listDevices() {
  const { devices } = await ask("/api/devices");
  if (JSON.stringify(devices) !== drawn) fill(byId("devices"), devices.map(row));
  drawn = JSON.stringify(devices);
}

async function invite() {
  const { code, address, qr, seconds } = await post("/api/devices/code");
  sheet(
    "Pair another device",
    el(
      "div",
      { class: "stack invitation" },
      el("img", { src: qr, alt: "A QR code that pairs the device that scans it" }),
      el("p", {}, "Scan this, or open ", el("b", {}, address), " and type"),
      el("p", { class: "code" }, `${code.slice(0, 3)} ${code.slice(3)}`),
      el("p", { class: "dim" }, `It is good for ${seconds / 60} minutes, for any number of devices.`),
    ),
  );
}

/** @param {{free: number, footage: number}} room */
function showRoom({ free, footage }) {
  /** @param {number} bytes */
  const size = (bytes) => (bytes < 2 ** 30 ? `${Math.ceil(bytes / 2 ** 20)} MB` : `${(bytes / 2 ** 30).toFixed(1)} GB`);
  fill(byId("room"), `${footage ? `They take ${size(footage)}` : "There are none now"}, and ${size(free)} is free.`);
}

/** @param {File} backup */
async function restore(backup) {
  const headers = { "Content-Type": "application/octet-stream" };
  try {
    for (let offset = 0; ; offset += PIECE) {
      fill(byId("restored"), `Restoring… ${Math.round((100 * offset) / (backup.size || 1))}%`);
      const body = backup.slice(offset, offset + PIECE);
      const answer = await ask(`/api/restore?offset=${offset}&size=${backup.size}`, { method: "POST", headers, body });
      if (answer.restored) {
        fill(
          byId("restored"),
          `Restored. What was here before is kept in ${answer.kept}.`,
          answer.left_out.map(warning),
        );
        break;
      }
    }
  } catch (error) {
    fill(byId("restored"), warning(/** @type {Error} */ (error).message));
  }
  showRoom(await ask("/api/storage"));
}

file.onchange = () => {
  const backup = file.files?.[0];
  const consequence = "It replaces the games, calibrations, cards and settings that are here. Those are set aside.";
  if (backup) confirmThen(`Restore ${backup.name}?`, consequence, "Restore it", () => restore(backup));
  file.value = "";
};
byId("restore").onclick = () => file.click();
byId("invite").onclick = () => invite().catch(toast);
byId("wipe").onclick = () =>
  confirmThen(
    "Wipe the footage?",
    "Every replay and still is deleted for good. Games, and the photos of the board and cards, stay.",
    "Wipe it",
    () => post("/api/footage/wipe").then(showRoom),
  );

listDevices().catch(toast);
ask("/api/storage").then(showRoom, toast);
ask("/api/backup/warnings").then(({ warnings }) => fill(byId("damaged"), warnings.map(warning)), toast);
setInterval(() => document.hidden || listDevices().catch(() => {}), 3000);
