// The visitor's games that go on.

import { element, fill, html } from "/shared/dom.js";
import { request } from "../../static/api.js";
import { gameName } from "./parts.js";

/** @import { State } from "./types.js" */

/** @typedef {Pick<State, "ply" | "turn" | "players" | "sides" | "isWaiting"> & {id: string}} Summary */

export async function showGames() {
  /** @type {Summary[]} */
  const games = await request("/api/games");
  element("going-on").hidden = !games.length;
  fill(element("games"), games.map(entry));
}

/** @param {Summary} game */
function entry({ id, ply, turn, players, sides, isWaiting }) {
  const isYours = sides.includes(turn) && !isWaiting;
  const against = sides.length > 1 ? "at one screen" : `against ${players[1 - sides[0]].name}`;
  const status = isWaiting ? "Waiting for your friend" : isYours ? "Your turn" : "Their turn";
  const lines = [
    html("strong", "", gameName(players.map(({ style }) => style))),
    html("span", "quiet", isWaiting ? "by invitation" : against),
    html("span", isYours ? "yours" : "quiet", ply ? `${status}, at ply ${ply + 1}` : status),
  ];
  return html("li", "", html("a", { class: "card", href: `/game/${id}` }, ...lines));
}
