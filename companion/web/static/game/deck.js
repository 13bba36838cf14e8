// The Cards page: what the camera has worked out, dealing a deck under it, and the cards that it knows.
import { pauseWhileHere } from "../devices/setting-up.js";
import { ask, post } from "../lib/api.js";
import { button, byId, closeSheet, el, fill, sheet, toast } from "../lib/dom.js";
import { gameInAddress, loadGame, pageOf, TITLES } from "./games.js";

/** @import { Known } from "./types.js" */
/** @typedef {{key: string, kind: string, plays: number, card: object | null, name: string | null, why: string}} Unnamed */
/** @typedef {{cards: Known[], unnamed: Unnamed[], dealing: boolean}} Deck */

const LOOK_EVERY = 1500; // milliseconds, while cards are dealt
const game = gameInAddress();
const api = `/api/decks/${game}`;

/** @type {Deck} */
let deck = { cards: [], unnamed: [], dealing: false };
/** @type {(() => void) | null} */
let endDealing = null;

/** @param {Promise<Deck>} request */
function show(request) {
  return request.then((fresh) => {
    closeSheet();
    draw(fresh);
  }, toast);
}

/** @param {string} key */
function photo(key) {
  return el("img", { src: `${api}/photo.jpg?key=${encodeURIComponent(key)}`, alt: "The camera's photo of it" });
}

/**
 * @param {string} key
 * @param {string | null} kind
 * @param {object | null} card
 * @param {boolean} pictured
 */
function change(key, kind, card, pictured) {
  pageOf(game).edit(kind, card, (kind, card) => show(post(api, { key, kind, card })));
  if (pictured) document.querySelector(".sheet > header")?.after(photo(key));
}

/**
 * @param {string} key
 * @param {string} name
 */
function forget(key, name) {
  const really = button("Forget it", () => show(post(`${api}/forget`, { key })), { class: "primary" });
  return button("Forget", () => sheet(`Forget ${name}?`, really), { "aria-label": `Forget ${name}` });
}

/** @param {Known} known */
function entry({ key, kind, name, card, photos }) {
  const edit = button("Change", () => change(key, kind, card, photos > 0), { "aria-label": `Change ${name}` });
  return el(
    "article",
    { class: "entry" },
    el("header", {}, el("h3", {}, name), el("span", { class: "card" }, pageOf(game).face(kind, card))),
    photos ? photo(key) : el("p", { class: "dim" }, "The camera has not seen it yet."),
    el("div", { class: "choices" }, edit, forget(key, name)),
  );
}

/** @param {Unnamed} unnamed */
function workedOut({ key, kind, plays, card, name, why }) {
  const likely = card || plays ? kind : null; // one that was dealt may be of any kind
  const confirm = () => show(post(api, { key, kind, card }));
  return el(
    "article",
    { class: "entry guess" },
    el(
      "header",
      {},
      el("h3", {}, name ? `${name}?` : "A new card"),
      card && el("span", { class: "card" }, pageOf(game).face(kind, card)),
    ),
    photo(key),
    el("p", { class: "dim" }, why),
    el(
      "div",
      { class: "choices" },
      card && button("That is right", confirm, { class: "primary" }),
      button(card ? "Change" : "Name it", () => change(key, likely, card, true), { class: !card && "primary" }),
      forget(key, name ?? "this card"),
    ),
  );
}

async function deal() {
  const keepDealing = (/** @type {boolean} */ on) => post(`${api}/dealing`, { on });
  const first = await keepDealing(true);
  const goOn = pauseWhileHere("cards", undefined, () => {
    endDealing?.(); // or the cards that are now played would not count
    toast("The game has gone on, so dealing has ended.");
  });
  /** @type {Promise<Deck | null>} */
  let renewal = Promise.resolve(null);
  const timer = setInterval(async () => {
    renewal = keepDealing(true).catch(() => null);
    const fresh = await renewal;
    if (fresh && endDealing && JSON.stringify(fresh) !== JSON.stringify(deck)) draw(fresh);
  }, LOOK_EVERY);
  endDealing = () => {
    endDealing = null;
    clearInterval(timer);
    goOn();
    show(renewal.then(() => keepDealing(false))); // a renewal that arrived later would start it again
  };
  draw(first);
}

/** @param {File} body */
async function bringIn(body) {
  const before = deck.cards.length;
  draw(await ask(`${api}/file`, { method: "POST", headers: { "Content-Type": "application/json" }, body }));
  const added = deck.cards.length - before;
  toast(`Imported ${body.name}: ${added || "no"} new ${added === 1 ? "card" : "cards"}, ${deck.cards.length} in all.`);
}

/** @param {Deck} fresh */
function draw(fresh) {
  deck = fresh;
  const { cards, unnamed } = deck;
  const file = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  file.onchange = () => {
    if (file.files?.[0]) bringIn(file.files[0]).catch(toast);
    file.value = "";
  };
  const games = Object.entries(TITLES).map(([name, title]) =>
    button(title, () => location.replace(`/deck?game=${name}`), { "aria-pressed": name === game }),
  );
  const dealing = endDealing
    ? [
        "Lay the cards face up on the discard pile, one at a time. Take your hand away after each.",
        button("Done dealing", endDealing, { class: "primary" }),
      ]
    : [
        "Cards need no teaching: the camera works them out as they are played.",
        button("Deal a deck under the camera", () => deal().catch(toast)),
      ];
  fill(
    byId("form"),
    el("div", { class: "row" }, games),
    el("p", { class: "row", role: "status" }, dealing),
    unnamed.length > 0 && [
      el("h2", {}, `To confirm: ${unnamed.length}`),
      el("div", { class: "deck" }, unnamed.map(workedOut)),
    ],
    cards.length > 0 && [el("h2", {}, "Known cards"), el("div", { class: "deck" }, cards.map(entry))],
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

// Cards that are played after this page has gone must count.
addEventListener("pagehide", () => {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, keepalive: true };
  if (endDealing) fetch(`${api}/dealing`, { ...request, body: '{"on": false}' });
});
show(loadGame(game).then(() => ask(api)));
