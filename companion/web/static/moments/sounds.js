// The moments' sounds, made from tones and noise as they play.
import { prefer, prefers } from "../lib/preferences.js";

/** @type {AudioContext | null} */
let audio = null;
/** @type {GainNode | null} what is sounding now */
let channel = null;

/** A browser lets a page make sound only after a tap or a key. */
export function wakeSound() {
  if (!prefers("sound")) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

export function silence() {
  channel?.disconnect();
  channel = null;
}

/** @param {boolean} on */
export function setSound(on) {
  prefer("sound", on);
  if (on) wakeSound();
  else silence();
}

/**
 * Lets a source sound and die away.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} shaped the source, or a filter behind it
 * @param {AudioParam} pitch
 * @param {number[]} note when and for how many seconds, from which pitch to which in Hz, and how loud
 */
function sound(source, shaped, pitch, [at, seconds, from, to = from, loudness = 0.3]) {
  if (!channel) return;
  const [start, volume] = [channel.context.currentTime + at, channel.context.createGain()];
  pitch.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.015);
  volume.gain.exponentialRampToValueAtTime(0.01, start + seconds);
  shaped.connect(volume).connect(channel);
  source.start(start);
  source.stop(start + seconds);
}

/**
 * @param {OscillatorType} wave
 * @param {number[]} note
 */
function tone(wave, ...note) {
  const source = audio?.createOscillator();
  if (!source) return;
  source.type = wave;
  sound(source, source, source.frequency, note);
}

/** @param {number[]} note its pitch is the highest that is let through */
function noise(...note) {
  if (!audio) return;
  const [source, filter] = [audio.createBufferSource(), audio.createBiquadFilter()];
  source.buffer = audio.createBuffer(1, Math.ceil(note[1] * audio.sampleRate), audio.sampleRate);
  const samples = source.buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index += 1) samples[index] = 2 * Math.random() - 1;
  sound(source, source.connect(filter), filter.frequency, note);
}

/**
 * The last note is held.
 * @param {OscillatorType} wave
 * @param {number} beat seconds
 * @param {(number | null)[]} semitones above the C above middle C; null is a rest
 */
function tune(wave, beat, semitones, loudness = 0.3) {
  semitones.forEach((semitone, index) => {
    const [pitch, last] = [523.25 * 2 ** ((semitone ?? 0) / 12), index === semitones.length - 1];
    if (semitone !== null) tone(wave, index * beat, last ? 1.1 : 2 * beat, pitch, pitch, loudness);
  });
}

const glitter = () => tune("sine", 0.08, [0, 7, 12, 16, 19, 16, 24]);

/** @type {Record<string, () => void>} by scene; the times follow art.css */
const SOUNDS = {
  fall() {
    noise(0, 0.6, 300, 900, 0.7);
    tone("square", 0.5, 0.09, 520, 160);
    tone("sine", 0.58, 0.62, 1400, 220);
    tone("triangle", 1.2, 0.3, 190, 60, 0.7);
  },
  cataclysm() {
    noise(0, 2.4, 900, 120, 0.9);
    for (const pitch of [110, 116]) tone("sawtooth", 0, 1.8, pitch, pitch / 2, 0.25);
    for (const at of [0.55, 0.9, 1.25]) noise(at, 0.45, 4000, 300, 0.5);
  },
  heart() {
    for (const at of [0.7, 0.9, 1.5, 1.7]) tone("triangle", at, 0.18, 150, 70, 0.7);
    tune("triangle", 0.11, [-3, 0, 3, 8, 7]);
  },
  jewel: glitter,
  gold: glitter,
  copter() {
    for (let chop = 0; chop < 26; chop += 1) noise(chop * 0.1, 0.08, 900, 300, 0.2 + 0.6 * Math.sin(chop / 8.5));
    tune("triangle", 0.2, [null, null, null, null, null, null, 7, 4, null, 7, 12]);
  },
  storm() {
    noise(0, 2.8, 7000, 4000, 0.14);
    noise(0.5, 2.2, 2600, 90, 0.9);
  },
  collapse() {
    tone("triangle", 0, 0.6, 300, 420, 0.15);
    [0.7, 0.84, 0.92, 1.08, 1.15, 1.3, 1.52].forEach((at, index) => {
      const pitch = 480 + ((index * 370) % 520);
      tone("triangle", at, 0.07, pitch, pitch * 0.7, 0.6);
      noise(at, 0.05, 3500, 1200, 0.4);
    });
  },
  record: () => tune("square", 0.1, [0, 4, 7, 12, null, 9, 12, 16], 0.13),
  win() {
    tune("sawtooth", 0.14, [-5, 0, 4, null, 2, 5, 9, null, 7, 11, 14, 12], 0.14);
    tune("triangle", 0.56, [-12, -7, -5, -12]);
  },
};

/** @param {string} scene */
export function play(scene) {
  silence();
  wakeSound();
  // Sounds given to a context that may not play yet would all come at once with the first tap.
  if (!prefers("sound") || audio?.state !== "running") return;
  channel = audio.createGain();
  channel.gain.value = 0.7;
  channel.connect(audio.destination);
  SOUNDS[scene]();
}
