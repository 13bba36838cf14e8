// Measuring the lens: print a sheet and show it to the camera, which takes its own photos.

import { post } from "../lib/api.js";
import { button, el, fill, toast } from "../lib/dom.js";
import { address, draft, keepLooking, send, waitFor } from "./draft.js";
import { shape } from "./marks.js";
import { saveAndGo } from "./saving.js";
import { Stage } from "./stage.js";

/** @param {import("./types.js").Screen} screen */
export function lensStep(screen) {
  const { pictures, panel, go } = screen;
  const stage = new Stage(pictures).showLive();
  const thenAgain = async (/** @type {Promise<unknown>} */ work) => {
    if (await waitFor("Working it out…", work)) go("lens");
  };
  const printable = (/** @type {string} */ sheet, /** @type {string} */ name) =>
    el("a", { class: "button", href: address(`lens/${sheet}.png`), target: "_blank" }, name);

  const collect = async () => {
    if (!(await waitFor("Starting…", post(address("lens/start"))))) return;
    const progress = el("progress", { value: 0, "aria-label": "Views" });
    const finish = button("Finish", () => thenAgain(send("lens/finish")), { class: "primary next", disabled: true });
    fill(
      panel,
      el("h2", {}, "Show the sheet"),
      el("p", { class: "dim" }, "Hold it still in the middle and near each corner, leaning a new way each time."),
      progress,
      button("Start again", collect),
      finish,
    );
    keepLooking(progress, 400, async () => {
      try {
        /** @type {{ seen: boolean, views: import("./types.js").Point[][], fewest: number, wanted: number }} */
        const { seen, views, fewest, wanted } = await post(address("lens/look"));
        Object.assign(progress, { max: wanted, value: views.length });
        finish.disabled = views.length < fewest;
        if (views.length >= wanted) stage.say("That is enough. Tap Finish.", "good");
        else stage.say(seen ? "Hold still, then move on." : "Show all of the sheet.", seen ? "good" : "");
        stage.marks = () => views.map((view) => shape(view, "covered"));
        stage.draw();
      } catch (error) {
        toast(error);
      }
    });
  };

  if (draft.lens) {
    return fill(
      panel,
      el("h2", {}, "The lens is measured"),
      el("p", { class: "dim" }, "Measure it again if you change the camera."),
      el(
        "div",
        { class: "choices" },
        button("Measure again", collect),
        button("Forget it", () => thenAgain(send("lens/forget"))),
      ),
      button("Next", () => saveAndGo(screen), { class: "primary next" }),
    );
  }
  return fill(
    panel,
    el("h2", {}, "Measure the lens"),
    el("p", { class: "dim" }, "Print either sheet, and tape it to something flat."),
    el("div", { class: "choices" }, printable("chessboard", "Chessboard"), printable("charuco", "ChArUco")),
    button("Start", collect, { class: "primary next" }),
  );
}
