// The offline page: a file's games, with their facts, their problems and an address for each move.

import { GameList } from "./game-list.js";
import { bindKeys } from "./shared/controls.js";
import { button, element, fill, html } from "./shared/dom.js";
import { GameView } from "./shared/game-view.js";
import { inWords } from "./shared/position.js";
import { along, moveText, numberedMove } from "./shared/tree.js";

/** @import { Game, Stage } from "./shared/types.js" */

/** @typedef {Omit<Game, "frames" | "stage"> & {stage: number | null, winner: string | null}} Heading */

const ADDRESS_DELAY_MILLISECONDS = 120;

const readJson = (/** @type {string} */ id) => JSON.parse(element(id).textContent ?? "");

/** @type {{games: Heading[], stages: Stage[], flipped: boolean, letters: boolean, ply: number}} */
const data = readJson("data");
const view = new GameView(element("game"), { autoplay: true });
const list = new GameList(data.games, chooseGame);
let gameIndex = -1;
let addressTimer = 0;

const isDrawn = () => data.games[gameIndex].stage !== null;

/** @param {number} index */
function openGame(index) {
  if (index === gameIndex) return;
  gameIndex = index;
  const game = data.games[index];
  document.title = element("title").textContent = game.title;
  list.setCurrent(index);
  const facts = [["Result", game.result], ...game.details];
  const details = facts.map(([name, fact]) => [html("dt", "", name), html("dd", "", fact)]);
  fill(element("details"), details.flat());
  // A game that could not be read has nothing to show but its problems.
  for (const id of ["game", "position"]) element(id).hidden = game.stage === null;
  if (game.stage === null) view.cursor.load([{ feen: "" }]);
  else view.open({ ...game, stage: data.stages[game.stage], frames: readJson(`frames-${index}`) });
  listProblems(game);
}

/** @param {Heading} game */
function listProblems(game) {
  const faulty = view.cursor.nodes.filter((node) => node.fault && node.before && !node.loses);
  const faults = faulty.map((node) => {
    const place = `${node.variation ? "In a variation, ply" : "Ply"} ${node.ply}`;
    // In shogi, a move's number would only repeat its ply.
    const move = (node.number === String(node.ply) ? moveText : numberedMove)(node, false);
    const mover = game.players[node.before?.turn ?? 0].name;
    const link = button("", () => view.cursor.go(node), `${place}, ${move} by ${mover}`);
    return html("li", "", link, `: ${node.fault}`);
  });
  const errors = game.errors.filter((_, index) => index !== game.errorOnFrame);
  fill(element("errors"), [...faults, ...errors.map((error) => html("li", "", error))]);
  fill(
    element("warnings"),
    game.warnings.map((warning) => html("li", "", `Warning: ${warning}`)),
  );
}

/** @param {number} index */
function chooseGame(index) {
  const game = data.games[index];
  if (!game) return;
  const before = document.activeElement;
  openGame(index);
  // The keys are the board's again, even if what had the focus went with the game before.
  if (!before?.isConnected || !before.closest("header") || !before.checkVisibility()) {
    (isDrawn() ? view.list : element("errors")).focus();
  }
  const summary = [list.names(index), game.result, ...game.errors].filter(Boolean).join(". ");
  element("announcement").textContent = `Game ${index + 1} of ${data.games.length}: ${summary}.`;
  writeAddress();
}

// The address: #ply=12, #game=3&ply=12, or for a move in a variation #game=3&frame=57

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const wholeNumber = (/** @type {string} */ name) =>
    /^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null;
  const game = wholeNumber("game");
  openGame(game && data.games[game - 1] ? game - 1 : 0);
  const { cursor } = view;
  const ply = wholeNumber("ply") ?? (game === null ? data.ply : 0);
  cursor.go(cursor.nodes[wholeNumber("frame") ?? -1] ?? along(cursor.root, ply));
  clearTimeout(addressTimer);
}

function writeAddress() {
  // A notebook's frame has no address of its own.
  if (location.protocol === "about:") return;
  const { node } = view.cursor;
  const fields = new URLSearchParams();
  if (data.games.length > 1) fields.set("game", String(gameIndex + 1));
  if (node.variation) fields.set("frame", String(node.index));
  else if (isDrawn()) fields.set("ply", String(node.ply));
  // Browsers ignore a page that changes its address as fast as a held key repeats.
  clearTimeout(addressTimer);
  const write = () => history.replaceState(null, "", `#${fields}`);
  addressTimer = setTimeout(write, ADDRESS_DELAY_MILLISECONDS);
}

view.cursor.onChange((node) => {
  if (!isDrawn()) return;
  element("feen").textContent = node.feen;
  element("position-words").textContent = inWords(view.board.stage, view.board.placement);
  writeAddress();
});
view.setFlipped(data.flipped);
view.setFaces(+data.letters);
bindKeys({
  "[": () => chooseGame(gameIndex - 1),
  "]": () => chooseGame(gameIndex + 1),
  "/": data.games.length > 1 ? () => list.open() : undefined,
});
addEventListener("hashchange", readAddress);
readAddress();
