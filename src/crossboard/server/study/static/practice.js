// Solving the games of Study's list one by one, or printing them as diagrams.

import { bindKeys } from "/shared/controls.js";
import { byId, element, fill, html } from "/shared/dom.js";
import { GameView } from "/shared/game-view.js";
import { MoveInput } from "/shared/move-input.js";
import { request } from "../../static/api.js";
import { capital, startSession } from "../../static/shell.js";
import { keptSearch, pause } from "./parts.js";

/** @import { Frame, LegalMove } from "/shared/types.js" */

const REPLY_MILLISECONDS = 350;

await startSession();
const filters = keptSearch();
const view = new GameView(element("game"));
const input = new MoveInput(view.board, { onMove: ({ pan }) => attempt(pan) });
const sideList = byId("side", HTMLSelectElement);
/** @type {{id: string, number: number | null, side: string}} */
let exercise = { id: "", number: null, side: "first" };
/** @type {LegalMove[]} */
let legal = [];
let hasFailed = false;
let isDone = false;

view.cursor.onChange((node) => input.setMoves(node === view.cursor.end ? legal : []));
element("next").onclick = () => start(exercise.number);
element("reveal").onclick = () => attempt(null);
element("print").onclick = () => print();
sideList.onchange = () => start(null);
bindKeys({ n: () => start(exercise.number) });
await (new URLSearchParams(location.search).has("sheet") ? showSheet() : start(null));

/** @param {number | null} last */
async function start(last) {
  const side = sideList.value || "first";
  const given = await request("/api/study/practice/start", { filters, side, last });
  const { number, games, solved, failed } = given.counts;
  element("practice").hidden = false;
  element("game").hidden = number === null;
  element("nothing").hidden = number !== null;
  if (number === null) {
    const words = solved ? `All ${solved} are solved. They come back in some days. ` : "";
    const link = html("a", { href: "/study" }, "Back to Study");
    return fill(element("nothing"), [words || "The list has nothing to solve. ", link]);
  }
  [exercise, legal] = [{ id: given.id, number, side: given.side }, []];
  hasFailed = isDone = false;
  const own = Number(given.side === "second");
  const option = (/** @type {string} */ name, /** @type {number} */ index) =>
    new Option(`As ${name}`, index ? "second" : "first");
  fill(sideList, given.sideNames.map(option));
  Object.assign(sideList, {
    hidden: !given.isRepertoire,
    value: given.isRepertoire ? given.side : side,
  });
  element("title").textContent = given.title;
  element("counts").textContent = `${solved} of ${games} solved, ${failed} to try again`;
  byId("study", HTMLAnchorElement).href = `/study?number=${number + 1}`;
  view.open({ ...given.game, result: "" });
  view.setFlipped(own === 1);
  const task = given.isRepertoire ? "Play your repertoire." : "Find the best move.";
  tell(`${capital(given.sideNames[own])} to move. ${task}`);
  await play(given.frames, given.legal);
}

/** @param {string | null} move With none, the answer is shown. */
async function attempt(move) {
  const [asked, before] = [exercise, legal];
  const moves = view.cursor.nodes.slice(1).map(({ pan }) => pan);
  legal = [];
  byId("reveal", HTMLButtonElement).disabled = true;
  const body = { ...asked, moves, move, has_failed: hasFailed };
  const answer = await request("/api/study/practice/attempt", body).catch((error) => {
    play([], before);
    throw error;
  });
  if (asked !== exercise) return;
  hasFailed ||= answer.verdict === "wrong" || !move;
  isDone = answer.verdict === "solved";
  await play(answer.frames, isDone ? [] : answer.legal);
  if (asked !== exercise) return;
  if (answer.verdict === "wrong") tell("That is not it. Try again.", "bad");
  else if (answer.verdict === "other") tell("A good move, but not your repertoire’s. Try again.");
  else if (!isDone) tell(move ? "Right. Go on." : "That was the move. Go on.", move ? "good" : "");
  else if (hasFailed) tell("That is the answer. This one will come back.");
  else tell("Solved.", "good");
}

/** @param {Frame[]} frames @param {LegalMove[]} following */
async function play(frames, following) {
  const asked = exercise;
  view.cursor.go(view.cursor.end);
  for (const [index, frame] of frames.entries()) {
    if (index) await pause(REPLY_MILLISECONDS);
    if (asked !== exercise) return;
    view.append(frame);
  }
  legal = following;
  view.cursor.go(view.cursor.end);
  byId("reveal", HTMLButtonElement).disabled = false;
}

/** @param {string} words */
function tell(words, tone = "") {
  Object.assign(element("status"), { textContent: words, className: tone });
  element("reveal").hidden = isDone;
  element("study").hidden = !isDone;
  element("next").textContent = isDone ? "Next" : "Skip";
  element("next").classList.toggle("primary", isDone);
}

async function showSheet() {
  /** @type {{svg: string, mover: string, title: string, answer: string}[]} */
  const diagrams = await request("/api/study/practice/sheet", { filters });
  const figures = diagrams.map(({ svg, mover, title }, index) => {
    const picture = html("img", {
      src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
      alt: title,
    });
    return html(
      "figure",
      "",
      picture,
      html("figcaption", "", `${index + 1}. ${capital(mover)} to move`),
    );
  });
  fill(element("diagrams"), figures);
  const answers = diagrams.map(({ title, answer }) =>
    html("li", "", answer, html("small", "quiet", ` ${title}`)),
  );
  fill(element("answer-list"), answers);
  element("answers").hidden = !diagrams.some(({ answer }) => answer);
  element("sheet").hidden = false;
}
