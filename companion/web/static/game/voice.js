// Picks the announcer's voice.

// Apple's joke voices and its old robotic ones. Their names are translated, so their ids are looked at too.
const ODD_IDS = /^com\.apple\.(eloquence\.|speech\.synthesis\.voice\.(?!Alex$)[A-Z])/;
const ODD_NAMES = new RegExp(
  "^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Hysterical|" +
    "Jester|Junior|Kathy|(Pipe )?Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\\b",
);

/**
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} language the device's
 * @returns {SpeechSynthesisVoice | undefined} an English one that sends the words to no server
 */
export function bestVoice(voices, language) {
  const marked = voices.some((voice) => !voice.default); // WebKit calls every voice the default
  const merit = (/** @type {SpeechSynthesisVoice} */ { voiceURI, name, lang, default: chosen }) =>
    8 * Number(marked && chosen) +
    4 * Number(!ODD_IDS.test(voiceURI) && !ODD_NAMES.test(name)) +
    2 * Number(lang.replace("_", "-") === language) +
    Number(/premium|enhanced/i.test(voiceURI));
  const usable = voices.filter(({ localService, lang }) => localService && lang.startsWith("en"));
  return usable.sort((a, b) => merit(b) - merit(a))[0];
}
