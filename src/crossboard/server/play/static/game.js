// A live game's page. It shows what the server says, and sends back what the player chooses.

import { element } from "/shared/dom.js";
import { GameView } from "/shared/game-view.js";
import { MoveInput } from "/shared/move-input.js";
import { moveText } from "/shared/tree.js";
import { recall, remember, request } from "../../static/api.js";
import { capital, sentence, startSession, toast } from "../../static/shell.js";
import { Connection } from "./connection.js";
import { Commands } from "./commands.js";
import { Help } from "./help.js";
import { setting } from "./parts.js";
import { meaning, premoves } from "./premove.js";
import { arrowOf, Review } from "./review.js";
import { Sharing } from "./sharing.js";
import { knock } from "./sound.js";

/** @import { Frame, LegalMove, Mark, Place, Stage } from "/shared/types.js" */
/** @import { Command, Offer, State, Update } from "./types.js" */

/** @type {[Offer, string][]} */
const OFFERS = [
  ["draw", "draw"],
  ["takeback", "take-back"],
  ["rematch", "rematch"],
];

// Whoever was sent a link to a game is not to become the owner by opening it.
const { guestsUrl } = await startSession();
const id = location.pathname.split("/")[2];

/** @type {State | null} */
let state = null;
/** @type {Frame[]} */
let frames = [];
let isConnected = false;
/** Whether a move has been sent, and neither confirmed nor refused. */
let isMoving = false;
/** @type {LegalMove | null} */
let premove = null;
/** @type {Mark[]} */
let hint = [];
/** @type {Offer | undefined} The offer that this page has just declined or withdrawn. */
let declined;

const view = new GameView(element("game"));
const help = new Help(id, view.board);
const sharing = new Sharing(id, guestsUrl);
const commands = new Commands(send, {
  onRules: () => help.showRules(),
  onShare: () => sharing.showDialog(),
  onHint: showHint,
  onReview: () => review.open(),
});
const review = new Review(id, view, showReview);
const [warns, mayPremove] = [setting("warns", false), setting("premoves")];
const input = new MoveInput(view.board, { onMove, onTap });
const connection = new Connection(`/api/games/${id}/socket`, { onUpdate, onRefusal, onLoss });

view.cursor.onChange(offerMoves);
view.cursor.onChange(showPastClocks);
view.board.addEventListener("change", () => state && remember("faces", String(view.board.faces)));
view.board.addEventListener("change", annotateBars);
element("invite-cancel").addEventListener("click", () => send({ do: "cancel" }));
for (const box of [warns, mayPremove]) box.addEventListener("change", offerMoves);
if (location.hash === "#cancelled") {
  toast("the rematch was cancelled");
  history.replaceState(null, "", location.pathname);
}

/** @param {Command} command */
function send(command) {
  declined = command.do === "decline" ? command.what : undefined;
  connection.send({ ...command, ply: state?.ply });
}

/** @param {LegalMove} move */
function onMove(move) {
  const ending = !move.to && state?.choices?.passingEnds;
  help.explain();
  if (state?.result) review.try(move);
  else if (!state?.choices) premove = move;
  else if (ending)
    commands.confirm("Pass, and end the game?", "Pass", { do: "move", move: move.pan });
  else {
    isMoving = true;
    send({ do: "move", move: move.pan });
  }
  offerMoves();
}

/** @param {Place} place */
function onTap({ piece }) {
  premove = null;
  help.explain(piece);
  showMarks();
}

/** A premove is only for the position after the other side's move. @param {State} now @param {State | null} before */
function playPremove(now, before) {
  const isDue = before && now.ply === before.ply + 1 && now.choices;
  const move = premove && isDue && meaning(premove, now.choices?.moves ?? []);
  [premove, hint] = [null, []];
  if (move) onMove(move);
}

function offerMoves() {
  const isLive = state && isConnected && !isMoving && view.cursor.node === view.cursor.end;
  const waits = isLive && state?.sides.length === 1 && !state.isWaiting && mayPremove.checked;
  if (state?.result) input.setMoves(review.moves);
  else if (isLive && state?.choices) input.setMoves(state.choices.moves);
  else input.setMoves(waits && state ? premoves(view.board, state.sides[0]) : []);
  showMarks();
}

function showMarks() {
  /** @type {Mark[]} */
  const marks = [...hint];
  if (premove?.to) marks.push([premove.from ?? premove.to, premove.to, "green"]);
  for (const [at, isDefended] of (warns.checked && state?.choices?.attacked) || [])
    marks.push([at, at, isDefended ? "yellow" : "red"]);
  const isNow = view.cursor.node === view.cursor.end && !isMoving;
  view.board.setMarks(isNow ? marks : review.marks);
}

async function showHint() {
  const ply = state?.ply;
  /** @type {Frame} */
  const frame = await request(`/api/games/${id}/hint`);
  if (ply !== state?.ply) return;
  hint = arrowOf(frame, "blue");
  toast(`try ${moveText(frame, view.board.letters)}`);
  view.cursor.go(view.cursor.end);
}

function showReview() {
  commands.review = review.prompt;
  element("game").classList.toggle("reviewing", commands.review !== null);
  if (state) commands.show(state, isConnected);
  offerMoves();
}

/** @param {Update} update */
function onUpdate(update) {
  const [before, now] = [state, update.state];
  isMoving &&= now.ply === before?.ply && !now.result;
  isConnected = true;
  showGame(update, before);
  state = now;
  const sides = now.sides.join();
  if (sides !== before?.sides.join()) view.setFlipped(sides === "1");
  if (before) tellOfChanges(before, now);
  element("title").textContent = now.title;
  document.title = `${now.choices && now.sides.length === 1 ? "Your turn · " : ""}${now.title} · crossboard`;
  view.setLiveClocks(now.clocks, now.running);
  element("game").classList.toggle("over", Boolean(now.result));
  annotateBars();
  if (now.ply !== before?.ply || now.result) playPremove(now, before);
  offerMoves();
  commands.show(now, true);
  sharing.show(now);
  if (update.stage) help.load();
}

/** @param {Update} update @param {State | null} before */
function showGame({ kept, frames: added, stage, state: now }, before) {
  const isExtended = kept === frames.length && now.isWaiting === before?.isWaiting;
  frames = [...frames.slice(0, kept), ...added];
  if (!isExtended) open(now, stage);
  view.setResult(capital(now.result ?? ""));
  if (!isExtended) return;
  for (const frame of added) view.append(frame);
  // A player who was looking at earlier moves must not miss that their clock has started.
  if (added.length && now.choices) view.cursor.go(view.cursor.end);
  if (added.length) knock();
  if (added.at(-1)?.pan === "..." && now.choices) toast(`${now.players[1 - now.turn].name} passes`);
}

/** @param {State} now @param {Stage} [stage] */
function open({ players }, stage) {
  const faces = Number(recall("faces")) || 0;
  element("game").hidden = false;
  view.open({ players, result: "", frames, stage });
  view.setFaces(faces);
  view.cursor.go(view.cursor.end);
}

/** @param {State} before @param {State} now */
function tellOfChanges(before, now) {
  if (now.result && !before.result) {
    help.explain();
    view.redraw();
    view.announce(sentence(now.result));
  }
  if (before.isWaiting && !now.isWaiting) knock();
  if (now.rematch && !before.rematch && now.sides.length) location.assign(`/game/${now.rematch}`);
  const isAgreed = {
    draw: now.result,
    takeback: now.result || now.ply < before.ply,
    rematch: now.rematch,
  };
  for (const [what, name] of OFFERS) {
    const isGone = before.offers[what] !== null && now.offers[what] === null && !isAgreed[what];
    if (!isGone || now.sides.length !== 1 || declined === what || now.ply < before.ply) continue;
    const hasMovedOn = what === "takeback" && now.ply > before.ply && !now.choices;
    if (before.offers[what] === now.sides[0] && !hasMovedOn) toast(`the ${name} was declined`);
    else if (now.ply === before.ply) toast(`the offer of a ${name} was withdrawn`);
  }
}

/** Once the game is over, an earlier position shows the clocks as they were then. */
function showPastClocks() {
  if (state?.result) view.setLiveClocks(view.cursor.node === view.cursor.end ? state.clocks : null);
}

/** What the shared bars do not know of: who is away, and what a clock is doing. */
function annotateBars() {
  if (!state) return;
  const { present, opponent, result, isWaiting, clockNotes } = state;
  view.bars.forEach(({ element }, end) => {
    const side = end ^ +view.board.flipped;
    element.classList.toggle(
      "away",
      opponent.includes("friend") && !result && !isWaiting && !present[side],
    );
    element.querySelector(".clock")?.setAttribute("data-note", result ? "" : clockNotes[side]);
  });
}

/** @param {{code: string, message: string}} error */
function onRefusal({ code, message }) {
  if (code === "not-found" && state?.follows) location.replace(`/game/${state.follows}#cancelled`);
  if (code === "not-found" || (!state && code === "busy")) {
    connection.close();
    element("game").hidden = true;
    element("no-game").hidden = false;
    element("no-game-title").textContent = sentence(message);
    return;
  }
  toast(message);
  dropMove();
}

/** The clocks go on counting, as they do on a server that is merely out of reach. */
function onLoss() {
  isConnected = false;
  dropMove();
  if (state) commands.show(state, false);
}

function dropMove() {
  isMoving = false;
  view.redraw();
  offerMoves();
}
