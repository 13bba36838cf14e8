// Importing and exporting a map, and taking a photo from the tablet to draw one on.

import { button, closeSheet, el, sheet, toast } from "../lib/dom.js";
import { address, draft, send, upload, waitFor } from "./draft.js";

const MOST_BYTES = 15 * 2 ** 20;
const KEPT_SIDE = 2048; // the server shrinks a photo to this anyway

/**
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => unknown} use
 */
function filePicker(label, accept, use) {
  const input = el("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) use(file);
  });
  return [button(label, () => input.click()), input];
}

/**
 * A photo that is too large to send is shrunk here, if the browser can read it.
 * @param {File} file
 */
async function sendable(file) {
  const picture = file.size > MOST_BYTES && (await createImageBitmap(file).catch(() => null));
  if (!picture) return file;
  const scale = Math.min(1, KEPT_SIDE / Math.max(picture.width, picture.height));
  const canvas = el("canvas", { width: Math.round(picture.width * scale), height: Math.round(picture.height * scale) });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  /** @type {Blob | null} */
  const shrunk = await new Promise((resolve) => canvas.toBlob(resolve));
  return shrunk ? new File([shrunk], file.name) : file;
}

/**
 * @param {import("./types.js").Screen} screen
 * @param {boolean} draftOnly
 */
export function fileChoices({ go }, draftOnly = false) {
  const take = async (/** @type {string} */ path, /** @type {File} */ file) => {
    closeSheet();
    if (!(await waitFor("Reading the file…", upload(path, file)))) return;
    if (draft.from_camera && !draft.loose) toast("The map is fitted. Use Move on any space that is off.");
    go("map");
  };
  const replacing = (/** @type {() => unknown} */ deed) => {
    if (!draft.board) return deed();
    const keep = button("Keep it", closeSheet, { class: "primary" });
    return sheet("Replace the map that is here?", keep, button("Replace it", deed));
  };
  const importMap = (/** @type {File} */ file) => replacing(() => take("map/import", file));
  const useShipped = async () => {
    closeSheet();
    if (!(await waitFor("", send("map/shipped")))) return;
    toast("This map was made from one photo, and may have mistakes. Check the ringed places against your board.");
    go("map");
  };
  const shipped = draft.draft_map && button("Use the draft map", () => replacing(useShipped), { class: "primary" });
  if (draftOnly) return shipped;
  const drawOn = async (/** @type {File} */ file) => take("map/photo", await sendable(file));
  return el(
    "div",
    { class: "choices" },
    shipped,
    filePicker("Import a map", ".json,application/json", importMap),
    draft.board && el("a", { class: "button", href: address("map/export"), download: true }, "Export this map"),
    draft.from_camera ? [] : filePicker("Draw on a photo", "image/*,.heic", drawOn),
  );
}
