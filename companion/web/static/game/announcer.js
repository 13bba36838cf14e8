// Speaks turns, events and instructions in the browser's own voice, each of them once.
import { prefer, prefers } from "../lib/preferences.js";
import { bestVoice } from "./voice.js";

/** @import { Event } from "./types.js" */
/** @typedef {import("./types.js").Match<any>} Match */

export const canSpeak = "speechSynthesis" in window;
const BACKLOG = 8; // sentences; with more than this waiting, the voice is talking about the past

/** @type {Set<string>} what has been said or passed over, by its place in the match */
const said = new Set();
/** @type {Set<string>} what was said and then undone: doing it again is no news */
const undone = new Set();
/** @type {Match | null} */
let last = null;
let waiting = 0;

export function hush() {
  if (canSpeak) speechSynthesis.cancel();
  waiting = 0;
}

/** @param {string} text */
function speak(text) {
  if (!canSpeak || !prefers("announcer") || !prefers("sound")) return;
  if (waiting > BACKLOG) hush();
  // Some voices obey <markup> and [[commands]], which a name could hold.
  const utterance = new SpeechSynthesisUtterance(text.replace(/&/g, " and ").replace(/[<>[\]\\]/g, " "));
  const voice = bestVoice(speechSynthesis.getVoices(), navigator.language);
  if (voice) utterance.voice = voice;
  utterance.lang = voice?.lang ?? "en";
  utterance.onend = () => {
    waiting = Math.max(0, waiting - 1);
  };
  waiting += 1;
  speechSynthesis.speak(utterance);
}

/**
 * @param {string} place where in the match it belongs: the same words in the same place are a repeat
 * @param {string} text
 * @param {boolean} aloud
 */
export function sayOnce(place, text, aloud = true) {
  const key = `${place} ${text}`;
  if (aloud && !said.has(key)) speak(text);
  said.add(key);
}

/** @param {Match} match */
function noteUndone({ events, redo }) {
  const newest = Math.max(0, ...events.map(({ step }) => step));
  const gone = redo ? (last?.events.filter(({ step }) => step > newest) ?? []) : [];
  for (const { turn, text } of gone) undone.add(`${turn} ${text}`);
  if (gone.length) hush();
}

/**
 * @param {Match | null} match
 * @param {Event[]} events those that are new
 * @param {boolean} caughtUp the page has just connected
 */
export function announce(match, events, caughtUp) {
  if (!match) return;
  const { standing, view } = match;
  const same = match.id === last?.id;
  if (same) noteUndone(match);
  else for (const memory of [said, undone]) memory.clear();
  const live = same && !caughtUp;
  const fresh = live && match.is_new && match.revision !== last?.revision;
  // The ending names the winner when it has revealed the scores.
  const revealing = view.phase === "over" && standing.players.some(({ parts }) => Object.keys(parts).length);
  const [playing, turn] = [view.phase === "playing", `turn ${standing.turn}`];
  const callPlayer = () => playing && !view.light && sayOnce(turn, `${standing.player}'s turn.`, fresh);
  for (const event of revealing ? [] : events) {
    if (event.quiet || undone.delete(`${event.turn} ${event.text}`)) continue;
    if (event.turn === standing.turn && event.type !== "began") callPlayer();
    speak(event.text);
  }
  callPlayer();
  const sentences = playing ? (standing.instruction.match(/.+?([.!?](?= )|$)/g) ?? []) : [];
  for (const sentence of sentences) sayOnce(view.light ? "all game" : turn, sentence.trim(), fresh);
  if (match.question) sayOnce(turn, match.question.text, live);
  last = match;
}

/** @param {boolean} on */
export function setAnnouncer(on) {
  prefer("announcer", on);
  if (on) prefer("sound", true);
  hush();
  speak("The announcer is on.");
}

/** Safari lets a page speak only once it has spoken during a tap. */
export function clearThroat() {
  speak("");
}
