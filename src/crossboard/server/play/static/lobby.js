// The form for a new game, with the board that it would start from.

import { Board } from "/shared/board.js";
import { button, byId, element, html, withAttributes } from "/shared/dom.js";
import { Latest, recall, Refusal, remember, request } from "../../static/api.js";
import { capital, sentence, startSession } from "../../static/shell.js";
import { ClockField } from "./clock-field.js";
import { showGames } from "./game-list.js";
import { StartField } from "./start-field.js";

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
/** @type {Record<string, string>} */
const BEGINNINGS = { friend: "Invite a friend", "two-friends": "Invite two players" };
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
const start = new StartField(field("start"), () => showPreview(true));

function chosenStyles() {
  return ["first", "second"].flatMap((side) =>
    styles.filter(({ name }) => name === field(side).value),
  );
}

/** @param {string[]} pair */
function setStyles([first, second]) {
  field("first").value = first;
  field("second").value = second;
  start.setStyles(chosenStyles());
  showFields();
}

/** @param {string[]} pair @param {boolean} mayGiveWay To the styles of a position that is typed. */
function choose(pair, mayGiveWay) {
  setStyles(pair);
  return showPreview(mayGiveWay);
}

function chosenStart() {
  return { first: field("first").value, second: field("second").value, ...start.value };
}

/** "Chess", or "Chess v Shōgi". @param {string[]} names */
function gameName(names) {
  const game = styles.find(({ game }) => game?.join() === names.join());
  if (game) return game.title;
  const titles = names.map((name) => styles.find((style) => style.name === name)?.title);
  return [...new Set(titles)].join(" v ");
}

/** Show only the fields that the choices so far call for. */
function showFields() {
  const [opponent, chosen] = [field("opponent").value, chosenStyles()];
  const isMixed = chosen[0] !== chosen[1];
  const sides = chosen.map(({ title, sides }, side) => (isMixed ? title : capital(sides[side])));
  const hasSide = opponent !== "same-screen" && opponent !== "two-friends";
  element("level").hidden = opponent !== "computer";
  element("side").hidden = !hasSide;
  element("name").hidden = opponent !== "friend";
  element("as-first").textContent = sides[0];
  element("as-second").textContent = sides[1];
  element("begin").textContent = BEGINNINGS[opponent] ?? "Play";
  element("fault").textContent = "";
  const hasTwoClocks = field("twoClocks").checked;
  clocks[1].element.hidden = !hasTwoClocks;
  clocks.forEach((clock, side) =>
    clock.setLabel(hasTwoClocks ? `${sides[side]}’s clock` : "Clock"),
  );
  const name = gameName(chosen.map((style) => style.name));
  for (const pick of element("picks").children)
    withAttributes(pick, { "aria-pressed": pick.textContent === name });
  const abouts = [...new Set(chosen)]
    .filter(({ group }) => group !== null)
    .map(({ title, about }) => `${title}: ${about}`);
  element("about").textContent = abouts.join("\n");
  board.setFlipped(hasSide && field("side").value === "second");
}

/** @param {boolean} follows Whether the styles give way to a position that is typed. */
function showPreview(follows) {
  return previews.run(async (signal) => {
    try {
      const asked = { ...chosenStart(), follows: follows && start.isTyped };
      const { stage, frame, styles, starts } = await request("/api/preview", asked, signal);
      board.setStage(stage);
      board.show(frame, { animate: false });
      element("preview").style.setProperty("--aspect", String(stage.files.length / stage.ranks));
      setStyles(styles);
      start.show(starts, frame.feen);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      start.showNote(error.message, true);
    }
  });
}

/** @param {Event} event */
function onInput({ target }) {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  if (name !== "first" && name !== "second") return showFields();
  const pair = chosenStyles();
  const [picked, other] = name === "first" ? pair : [...pair].reverse();
  // A variant brings its own game, and leaves with it. A second style may then be set against it.
  const mixes = name === "second" && other.game && !other.isAlone && !picked.isAlone;
  const isLeft = other.isAlone || (name === "first" && other.game);
  const names = pair.map((style) => style.name);
  return choose(mixes ? names : (picked.game ?? (isLeft ? [value, value] : names)), false);
}

/** @param {Event} event */
async function begin(event) {
  event.preventDefault();
  const times = [clocks[0].value, clocks[+field("twoClocks").checked].value];
  for (const name of Object.keys(REMEMBERED)) remember(name, field(name).value);
  clocks.forEach((clock, side) => remember(clock.element.id, times[side]));
  const opponent = field("opponent").value;
  const settings = {
    ...chosenStart(),
    times,
    opponent,
    level: Number(field("level").value),
    side: element("side").hidden ? "first" : field("side").value,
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

/** The five first styles, and then the others by their families. */
function styleOptions() {
  const groups = [...new Set(styles.map(({ group }) => group ?? ""))].sort();
  return groups.flatMap((label) => {
    const options = styles
      .filter(({ group }) => (group ?? "") === label)
      .map(({ name, title, group }) =>
        Object.assign(new Option(title, name), { hidden: group === null }),
      );
    return label ? [html("optgroup", { label }, ...options)] : options;
  });
}

function addChoices() {
  for (const pair of PICKS)
    element("picks").append(button("button", () => choose(pair, true), gameName(pair)));
  for (const side of ["first", "second"]) field(side).append(...styleOptions());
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
  if (asked.has("position")) start.setPosition(asked.get("position") ?? "");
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
  choose([field("second").value, field("first").value], false),
);
// The Back button may show the page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.addEventListener("visibilitychange", () => document.hidden || showGames());
await choose([field("first").value, field("second").value], !location.search.includes("first="));
