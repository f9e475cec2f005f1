// The visitor's games: those that go on, and those that are over.

import { element, fill, html } from "/shared/dom.js";
import { request } from "../../static/api.js";

/** @import { Listing } from "./types.js" */

export async function showGames() {
  /** @type {Listing[][]} */
  const [goingOn, over] = await Promise.all([
    request("/api/games"),
    request("/api/games?finished"),
  ]);
  element("going-on").hidden = !goingOn.length;
  element("finished").hidden = !over.length;
  element("finished-count").textContent = String(over.length);
  fill(element("games"), goingOn.map(entry));
  fill(element("finished-games"), over.map(entry));
}

/** @param {Listing} game */
function entry(game) {
  const { id, title, names, sides, turn, isWaiting, isOver, winner } = game;
  const against = [names.join(" v "), `against ${names[1 - sides[0]]}`, "at one screen"];
  const isGood = isOver ? sides.join() === String(winner) : sides.includes(turn) && !isWaiting;
  const lines = [
    html("strong", "", title),
    html("span", "quiet", isWaiting ? "by invitation" : against[sides.length]),
    html("span", isGood ? "yours" : "quiet", isOver ? ending(game) : standing(game)),
  ];
  return html("li", "", html("a", { class: "card", href: `/game/${id}` }, ...lines));
}

/** @param {Listing} game */
function standing({ names, sides, turn, moves, isWaiting }) {
  if (isWaiting) return "Waiting for a player";
  const theirs = sides.length ? "Their turn" : `${names[turn]} to move`;
  return `${sides.includes(turn) ? "Your turn" : theirs}, move ${moves + 1}`;
}

/** @param {Listing} game */
function ending({ names, sides, winner, startedAt }) {
  const day = new Date(startedAt ?? NaN);
  const when = Number.isNaN(+day) ? "" : `, ${day.toLocaleDateString([], { dateStyle: "medium" })}`;
  if (winner === null) return `Draw${when}`;
  if (sides.length !== 1) return `${names[winner]} won${when}`;
  return `You ${winner === sides[0] ? "won" : "lost"}${when}`;
}
