// The cards that Emberwatch knows: list, change, forget, export and import.
import { ask, post } from "../lib/api.js";
import { button, byId, closeSheet, el, fill, sheet, toast } from "../lib/dom.js";
import { gameInAddress, loadGame, pageOf, TITLES } from "./games.js";

/** @import { Known } from "./types.js" */

const game = gameInAddress();
const api = `/api/decks/${game}`;

/** @param {Promise<{cards: Known[]}>} request */
function show(request) {
  return request.then(({ cards }) => {
    closeSheet();
    draw(cards);
  }, toast);
}

/** @param {Known} known */
function entry({ key, kind, name, card, photos }) {
  const change = () => pageOf(game).edit(kind, card, (kind, card) => show(post(api, { key, kind, card })));
  const really = button("Forget it", () => show(post(`${api}/forget`, { key })), { class: "primary" });
  return el(
    "article",
    { class: "entry" },
    el("header", {}, el("h3", {}, name), el("span", { class: "card" }, pageOf(game).face(kind, card))),
    photos
      ? el("img", { src: `${api}/photo.jpg?key=${encodeURIComponent(key)}`, alt: "The camera's photo of it" })
      : el("p", { class: "dim" }, "The camera has not seen it yet."),
    el(
      "div",
      { class: "choices" },
      button("Change", change, { "aria-label": `Change ${name}` }),
      button("Forget", () => sheet(`Forget ${name}?`, really), { "aria-label": `Forget ${name}` }),
    ),
  );
}

/** @param {Known[]} cards */
function draw(cards) {
  const file = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  file.onchange = () => {
    const body = file.files?.[0];
    if (body) show(ask(`${api}/file`, { method: "POST", headers: { "Content-Type": "application/json" }, body }));
    file.value = "";
  };
  const games = Object.entries(TITLES).map(([name, title]) =>
    button(title, () => location.replace(`/deck?game=${name}`), { "aria-pressed": name === game }),
  );
  fill(
    byId("form"),
    el("div", { class: "row" }, games),
    el("p", { class: "dim" }, "There is no need to enter a deck first: a card is taught when it is first played."),
    el("div", { class: "deck" }, cards.map(entry)),
    el(
      "div",
      { class: "row" },
      button("Add a card", () => pageOf(game).edit(null, null, (kind, card) => show(post(api, { kind, card })))),
      el("a", { class: "button", href: `${api}/file` }, "Export"),
      button("Import", () => file.click()),
      file,
      el("a", { class: "button primary", href: "/" }, "Back to the game"),
    ),
  );
}

show(loadGame(game).then(() => ask(api)));
