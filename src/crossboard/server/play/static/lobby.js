// The form for a new game, with the board that it would start from.

import { Board } from "/shared/board.js";
import { button, byId, element, html, withAttributes } from "/shared/dom.js";
import { Latest, recall, Refusal, remember, request } from "../../static/api.js";
import { capital, sentence, startSession } from "../../static/shell.js";
import { ClockField } from "./clock-field.js";
import { showGames } from "./game-list.js";
import { gameName } from "./parts.js";

/** @import { Style } from "./types.js" */

const LEVELS = 10;
const PICKS = [
  ["chess", "shogi"],
  ["xiangqi", "chess"],
  ["chess", "chess"],
  ["shogi", "shogi"],
  ["xiangqi", "xiangqi"],
  ["makruk", "makruk"],
];
/** The fields that the next visit starts from, and what the first does. */
const REMEMBERED = {
  first: "chess",
  second: "shogi",
  opponent: "computer",
  level: "3",
  side: "first",
  name: "",
};

const form = byId("new-game", HTMLFormElement);
const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const board = new Board(element("preview-board"));
const clocks = ["first-clock", "second-clock"].map((id) => new ClockField(element(id), recall(id)));
const previews = new Latest();

/** @type {Style[]} */
let styles = [];
let hasFairStart = false;
/** It outlasts a pair that has no fair start. */
let wantsFairStart = true;

function chosenStyles() {
  return ["first", "second"].flatMap((side) =>
    styles.filter(({ name }) => name === field(side).value),
  );
}

/** @param {string[]} pair */
function choose([first, second]) {
  field("first").value = first;
  field("second").value = second;
  if (field("start").value === "position") field("start").value = "usual";
  showPreview();
}

function start() {
  const position = field("start").value === "position" ? field("position").value : null;
  const fair = position === null && wantsFairStart;
  return { first: field("first").value, second: field("second").value, fair, position };
}

/** Show only the fields that the choices so far call for. */
function showFields() {
  const [opponent, chosen] = [field("opponent").value, chosenStyles()];
  const isMixed = chosen[0] !== chosen[1];
  const sides = chosen.map(({ name, sides }, side) => capital(isMixed ? name : sides[side]));
  field("position").hidden = field("start").value !== "position";
  element("level").hidden = opponent !== "computer";
  element("side").hidden = opponent === "same-screen";
  element("name").hidden = opponent !== "friend";
  element("as-first").textContent = sides[0];
  element("as-second").textContent = sides[1];
  element("begin").textContent = opponent === "friend" ? "Invite a friend" : "Play";
  element("fault").textContent = "";
  const hasTwoClocks = field("twoClocks").checked;
  clocks[1].element.hidden = !hasTwoClocks;
  clocks.forEach((clock, side) =>
    clock.setLabel(hasTwoClocks ? `${sides[side]}’s clock` : "Clock"),
  );
  const name = gameName(chosen.map((style) => style.name));
  for (const pick of element("picks").children)
    withAttributes(pick, { "aria-pressed": pick.textContent === name });
  const abouts = [...new Set(chosen)].map(({ name, about }) => `${capital(name)}: ${about}`);
  element("about").textContent = abouts.join("\n");
  board.setFlipped(opponent !== "same-screen" && field("side").value === "second");
}

function showPreview() {
  showFields();
  return previews.run(loadPreview);
}

/** @param {AbortSignal} signal */
async function loadPreview(signal) {
  const asked = start();
  try {
    const { stage, frame, fairness } = await request("/api/preview", asked, signal);
    board.setStage(stage);
    board.show(frame, { animate: false });
    element("preview").style.setProperty("--aspect", String(stage.files.length / stage.ranks));
    hasFairStart = fairness !== null;
    element("fair").hidden = !hasFairStart;
    if (asked.position === null) {
      field("start").value = asked.fair && hasFairStart ? "fair" : "usual";
      field("position").value = frame.feen;
    }
    const usual = hasFairStart && asked.position === null ? "these two armies are not equal" : "";
    showNote(field("start").value === "fair" ? `to even the chances, ${fairness}` : usual, false);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showNote(error.message, true);
  }
}

/** @param {string} words @param {boolean} isFault */
function showNote(words, isFault) {
  element("start-note").textContent = words && sentence(words);
  element("start-note").classList.toggle("error", isFault);
  element("preview").classList.toggle("faulty", isFault);
}

/** @param {Event} event */
function onInput({ target }) {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  if (name === "start" && value !== "position" && hasFairStart) wantsFairStart = value === "fair";
  if (name === "first" || name === "second") {
    // A style with a game of its own brings that game, and does not stay behind when it is left.
    const [picked, other] = name === "first" ? chosenStyles() : chosenStyles().reverse();
    if (picked.game || other.game) choose(picked.game ?? [value, value]);
    else showPreview();
  } else if (name === "start" || name === "position") showPreview();
  else showFields();
}

/** @param {Event} event */
async function begin(event) {
  event.preventDefault();
  const times = [clocks[0].value, clocks[+field("twoClocks").checked].value];
  for (const name of Object.keys(REMEMBERED)) remember(name, field(name).value);
  clocks.forEach((clock, side) => remember(clock.element.id, times[side]));
  const opponent = field("opponent").value;
  const settings = {
    ...start(),
    fair: field("start").value === "fair" && hasFairStart,
    times,
    opponent,
    level: Number(field("level").value),
    side: opponent === "same-screen" ? "first" : field("side").value,
    name: opponent === "same-screen" ? "" : field("name").value,
  };
  const submit = byId("begin", HTMLButtonElement);
  submit.disabled = true;
  try {
    location.assign(`/game/${(await request("/api/games", settings)).id}`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    element("fault").textContent = sentence(error.message);
    element("fault").scrollIntoView({ block: "center" });
    submit.disabled = false;
  }
}

function addChoices() {
  for (const pair of PICKS)
    element("picks").append(button("button", () => choose(pair), gameName(pair)));
  for (const side of ["first", "second"])
    field(side).append(...styles.map(({ name }) => new Option(capital(name), name)));
  for (let value = 1; value <= LEVELS; value++) {
    const input = html("input", { type: "radio", name: "level", value });
    element("levels").append(html("label", "", input, html("span", "", String(value))));
  }
}

/** From the address, as in a link from Study, or else as they were last time. */
function restoreChoices() {
  const asked = new URLSearchParams(location.search);
  for (const [name, usual] of Object.entries(REMEMBERED)) {
    field(name).value = asked.get(name) ?? recall(name);
    field(name).value ||= usual;
  }
  if (field("opponent").value === "engine" && element("engine").hidden)
    field("opponent").value = "computer";
  field("twoClocks").checked = clocks[0].value !== clocks[1].value;
  field("position").value = asked.get("position") ?? "";
  if (asked.has("position")) field("start").value = "position";
}

const { engine } = await startSession();
element("engine").hidden = !engine;
element("engine").title = engine ?? "";
[styles] = await Promise.all([request("/api/styles"), showGames()]);
addChoices();
restoreChoices();
form.addEventListener("input", onInput);
form.addEventListener("submit", begin);
element("swap").addEventListener("click", () =>
  choose([field("second").value, field("first").value]),
);
// The Back button may show the page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.addEventListener("visibilitychange", () => document.hidden || showGames());
await showPreview();
