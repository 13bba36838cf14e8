// Importing and exporting a map, and taking a photo from the tablet to draw one on.

import { button, closeSheet, el, sheet, toast } from "../lib/dom.js";
import { address, draft, send, upload, waitFor } from "./draft.js";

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

/** @param {import("./types.js").Screen} screen */
export function fileChoices({ go }) {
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
    toast("This map is a draft, model-labelled from one photo. Check the ringed places against your board.");
    go("map");
  };
  return el(
    "div",
    { class: "choices" },
    draft.game === "classic" && button("Use the draft map", () => replacing(useShipped), { class: "primary" }),
    filePicker("Import a map", ".json,application/json", importMap),
    draft.board && el("a", { class: "button", href: address("map/export"), download: true }, "Export this map"),
    draft.from_camera ? [] : filePicker("Draw on a photo", "image/jpeg,image/png", (file) => take("map/photo", file)),
  );
}
