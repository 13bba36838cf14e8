// Speaks turns, cards and falls in the browser's own voice, each of them once.
import { prefer, prefers } from "../lib/preferences.js";

/** @typedef {import("./types.js").Match<any>} Match */

export const canSpeak = "speechSynthesis" in window;
const BACKLOG = 8; // sentences; with more than this waiting, the voice is talking about the past

/** @type {Set<string>} what has been said or passed over, by its place in the match */
const said = new Set();
let last = { id: 0, steps: 0 };
let waiting = 0;

function hush() {
  if (canSpeak) speechSynthesis.cancel();
  waiting = 0;
}

/** @param {string} text */
function speak(text) {
  if (!canSpeak || !prefers("announcer")) return;
  if (waiting > BACKLOG) hush();
  // Some voices obey <markup> and [[commands]], which a name could hold.
  const utterance = new SpeechSynthesisUtterance(text.replace(/&/g, " and ").replace(/[<>[\]\\]/g, " "));
  // The other voices send the words to a server.
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
  const voice = voices.find((voice) => voice.default) ?? voices[0];
  if (voice) utterance.voice = voice;
  utterance.lang = voice?.lang ?? "en";
  utterance.onend = () => {
    waiting = Math.max(0, waiting - 1);
  };
  waiting += 1;
  speechSynthesis.speak(utterance);
}

/**
 * @param {string | number} place where in the match it belongs: the same words in the same place are a repeat
 * @param {string} text
 * @param {boolean} aloud
 */
export function sayOnce(place, text, aloud = true) {
  const key = `${place} ${text}`;
  if (aloud && !said.has(key)) speak(text);
  said.add(key);
}

/**
 * @param {Match | null} match
 * @param {boolean} caughtUp the page has just connected, so what it missed is old news
 */
export function announce(match, caughtUp) {
  if (!match) return;
  const { told, standing, view } = match;
  const steps = told[told.length - 1]?.step ?? 0;
  const same = match.id === last.id;
  if (!same) said.clear();
  if (same && steps < last.steps) hush();
  const news = same && match.is_new && !caughtUp;
  const revealing = view.phase === "over" && standing.players.some(({ parts }) => Object.keys(parts).length);
  const playing = view.phase === "playing";
  const turn = `turn ${standing.turn}`;
  const callPlayer = () => playing && sayOnce(turn, `${standing.player}'s turn.`, news);
  for (const { step, lines } of told) {
    for (const line of lines) {
      const fresh = news && step > last.steps && !revealing;
      if (fresh && line.startsWith(standing.player)) callPlayer();
      sayOnce(step, line, fresh);
    }
  }
  callPlayer();
  const sentences = playing ? (standing.instruction.match(/.+?([.!?](?= )|$)/g) ?? []) : [];
  for (const sentence of sentences) sayOnce(turn, sentence.trim(), news);
  if (match.question) sayOnce(turn, match.question.text, same && !caughtUp);
  last = { id: match.id, steps };
}

/** @param {boolean} on */
export function setAnnouncer(on) {
  prefer("announcer", on);
  hush();
  speak("The announcer is on.");
}

/** Safari lets a page speak only once it has spoken during a tap. */
export function clearThroat() {
  speak("");
}
