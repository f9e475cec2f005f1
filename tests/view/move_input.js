// A page for test_move_input.py: it shows what it is given, and notes what the user does.

import { GameView } from "../../src/crossboard/view/page/shared/game-view.js";
import { MoveInput } from "../../src/crossboard/view/page/shared/move-input.js";

const seen = { moves: [], taps: [], drags: [], menus: [] };
const view = new GameView(document.querySelector(".game"), {
  onContext: (node) => seen.menus.push(node.pan),
});
const input = new MoveInput(view.board, {
  onMove: (move) => seen.moves.push(move.pan),
  onTap: (place) => seen.taps.push(place),
});
Object.assign(window, { seen, view, input });
