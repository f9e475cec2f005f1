// The knock of a piece on the board, so that a player who looks away hears the move.

import { setting } from "./parts.js";

const SECONDS = 0.07;
const isWanted = setting("sounds");

/** @type {AudioContext | null} */
let context = null;

export function knock() {
  // A browser lets a page make no sound until it has been touched.
  if (!isWanted.checked || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  const tone = context.createOscillator();
  const volume = context.createGain();
  const now = context.currentTime;
  tone.frequency.setValueAtTime(520, now).exponentialRampToValueAtTime(160, now + SECONDS);
  volume.gain.setValueAtTime(0.25, now).exponentialRampToValueAtTime(0.001, now + SECONDS);
  tone.connect(volume).connect(context.destination);
  tone.start(now);
  tone.stop(now + SECONDS);
}
