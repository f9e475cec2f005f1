// A live game's page. It shows what the server says, and sends back what the player chooses.

import { element } from "/shared/dom.js";
import { GameView } from "/shared/game-view.js";
import { MoveInput } from "/shared/move-input.js";
import { recall, remember } from "../../static/api.js";
import { capital, sentence, startSession, toast } from "../../static/shell.js";
import { Connection } from "./connection.js";
import { Commands } from "./commands.js";
import { Help } from "./help.js";
import { gameName } from "./parts.js";
import { Sharing } from "./sharing.js";
import { knock } from "./sound.js";

/** @import { Frame, Stage } from "/shared/types.js" */
/** @import { Command, State, Update } from "./types.js" */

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

const view = new GameView(element("game"));
const help = new Help(id, view.board);
const sharing = new Sharing(id, guestsUrl);
const commands = new Commands(id, send, {
  onRules: () => help.showRules(),
  onShare: () => sharing.showDialog(),
});
const input = new MoveInput(view.board, { onMove, onTap: ({ piece }) => help.explain(piece) });
const connection = new Connection(`/api/games/${id}/socket`, { onUpdate, onRefusal, onLoss });

view.cursor.onChange(offerMoves);
view.cursor.onChange(showPastClocks);
view.board.addEventListener(
  "change",
  () => state && remember("letters", String(view.board.letters)),
);
view.board.addEventListener("change", annotateBars);
element("invite-cancel").addEventListener("click", () => send({ do: "cancel" }));

/** @param {Command} command */
function send(command) {
  connection.send({ ...command, ply: state?.ply });
}

/** @param {{pan: string}} move */
function onMove({ pan }) {
  isMoving = true;
  help.explain();
  send({ do: "move", move: pan });
}

function offerMoves() {
  const mayMove = isConnected && !isMoving && view.cursor.node === view.cursor.end;
  input.setMoves((mayMove && state?.choices?.moves) || []);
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
  const name = gameName(now.players.map(({ style }) => style));
  element("title").textContent = name;
  document.title = `${now.choices && now.sides.length === 1 ? "Your turn · " : ""}${name} · crossboard`;
  view.setLiveClocks(now.clocks, now.running);
  element("game").classList.toggle("over", Boolean(now.result));
  annotateBars();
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
}

/** @param {State} now @param {Stage} [stage] */
function open({ players }, stage) {
  const letters = recall("letters") === "true";
  element("game").hidden = false;
  view.open({ players, result: "", frames, stage });
  view.setLetters(letters);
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
  const isDeclined =
    now.sides.length === 1 && before.offers.draw === now.sides[0] && now.offers.draw === null;
  if (isDeclined && !now.result && now.ply >= before.ply) toast("the draw was declined");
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
      opponent === "friend" && !result && !isWaiting && !present[side],
    );
    element.querySelector(".clock")?.setAttribute("data-note", result ? "" : clockNotes[side]);
  });
}

/** @param {{code: string, message: string}} error */
function onRefusal({ code, message }) {
  if (code === "not-found" || (!state && code === "busy")) {
    connection.close();
    element("game").hidden = true;
    element("no-game").hidden = false;
    element("no-game-title").textContent = sentence(message);
    return;
  }
  toast(
    code === "stale" && isMoving ? "the game had moved on, so that move was not made" : message,
  );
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
