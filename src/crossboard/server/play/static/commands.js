// The row under the moves: how the game stands, what is being asked, and what the player may do.

import { iconButton } from "/shared/controls.js";
import { button, element, fill, html } from "/shared/dom.js";
import { capital } from "../../static/shell.js";

/** @import { Command, Offer, State } from "./types.js" */

/**
 * One that is `asking` wants an answer, and on a phone takes the whole row. The words follow the
 * name `who`, which is cut short if there is no room.
 * @typedef {object} Prompt
 * @property {string} [who]
 * @property {string} words
 * @property {"yours" | "trouble" | "asking"} [tone]
 * @property {HTMLElement[]} [answers]
 */

/** A button that has just appeared, or been pressed, may be under a finger that taps twice. */
const SETTLING_MILLISECONDS = 600;
const ICONS = {
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 5.5 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  takeback: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  draw: "M3.5 6L6 4v8M16 4L8 20M15 14.5c.5-3 5.5-3 5.5 0 0 2-3.5 3.5-5.5 5.5h6",
  resign: "M5 21V4h14l-3.5 4.5L19 13H5",
  cancel: "M6 6l12 12M18 6L6 18",
  rules: "M8.5 8.5a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.2-1.5 2.8M12 19v.1",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
};
/** @type {[Offer, string, string][]} What the other side is told of each, and what its maker is. */
const OFFERS = [
  ["rematch", "offers a rematch", "Rematch offered"],
  ["takeback", "asks to take back", "Take-back asked"],
  ["draw", "offers a draw", "Draw offered"],
];

export class Commands {
  /** @type {State | null} */
  #state = null;
  /** @type {Prompt | null} What the player has been asked to confirm. */
  #question = null;
  #isConnected = true;
  #shown = "";
  #isTakingBack = false;
  /** @type {Prompt | null} What the review of the game has to say. */
  review = null;
  #buttons;

  /**
   * @param {(command: Command) => void} send
   * @param {Record<"onRules" | "onShare" | "onHint" | "onReview", () => void>} handlers
   */
  constructor(send, { onRules, onShare, onHint, onReview }) {
    this.onReview = onReview;
    this.send = send;
    this.#buttons = {
      hint: iconButton("Hint", ICONS.hint, onHint),
      takeback: iconButton("Take back a move", ICONS.takeback, () => this.#takeBack()),
      draw: iconButton("Offer a draw", ICONS.draw, () => this.#confirmDraw()),
      resign: iconButton("Resign", ICONS.resign, () => this.#confirmResigning()),
      cancel: iconButton("Cancel the game", ICONS.cancel, () =>
        this.confirm("Delete this game?", "Delete", { do: "cancel" }),
      ),
      rules: iconButton("Rules and pieces", ICONS.rules, onRules),
      share: iconButton("Share, download or study", ICONS.share, onShare),
    };
    fill(element("actions"), Object.values(this.#buttons));
  }

  /** @param {State} state @param {boolean} isConnected */
  show(state, isConnected) {
    // At one screen, a question is about the side to move, so it does not outlast a move.
    if (state.result || (state.sides.length > 1 && state.ply !== this.#state?.ply))
      this.#question = null;
    this.#state = state;
    this.#isConnected = isConnected;
    this.#draw();
  }

  #draw() {
    const state = this.#state;
    if (!state) return;
    const { who, words, tone, answers = [] } = this.#prompt(state);
    // The same is not drawn again, which would take the focus and be spoken twice.
    const shown = [who, words, tone, ...answers.map((each) => each.textContent)].join();
    if (shown !== this.#shown) {
      fill(element("status"), [html("span", "", who ? html("bdi", "", who) : "", words)]);
      element("status").className = tone ?? "";
      element("commands").classList.toggle("asking", tone === "asking");
      element("commands").classList.toggle("answering", answers.length > 0);
      fill(element("answers"), answers);
      if (tone === "asking") settle(answers[0]);
    }
    this.#shown = shown;
    const { hint, takeback, draw, resign, cancel } = this.#buttons;
    const isPlaying = state.sides.length > 0 && !state.result && !state.isWaiting;
    for (const each of [hint, takeback, draw, resign, cancel]) {
      Object.assign(each, { hidden: !isPlaying, disabled: !this.#isConnected });
    }
    (state.hasBegun ? cancel : resign).hidden = true;
    hint.hidden ||= state.opponent.includes("friend");
    hint.disabled ||= !state.choices;
    takeback.disabled ||=
      this.#isTakingBack || !state.mayTakeBack || state.offers.takeback !== null;
    draw.disabled ||= !state.hasBegun || state.offers.draw !== null;
  }

  /** The most pressing thing. @param {State} state @returns {Prompt} */
  #prompt(state) {
    if (!this.#isConnected) return { words: "Reconnecting…", tone: "trouble" };
    if (state.isWaiting) return { words: "Waiting for a player" };
    return (
      this.#question ??
      this.#theirOffer(state) ??
      this.review ??
      (state.result ? this.#ending(state) : this.#turn(state))
    );
  }

  /** @param {State} state @returns {Prompt | undefined} */
  #theirOffer({ offers, sides, players }) {
    const [what, words] =
      OFFERS.find(([each]) => sides.length === 1 && offers[each] === 1 - sides[0]) ?? [];
    if (!what) return undefined;
    const answers = [
      this.#answer("Accept", { do: "accept", what }, "primary"),
      this.#answer("Decline", { do: "decline", what }),
    ];
    return { who: players[1 - sides[0]].name, words: ` ${words}`, tone: "asking", answers };
  }

  /** @param {State} state @returns {Prompt} */
  #ending({ sides, winner, offers, rematch }) {
    const answers = /** @type {HTMLElement[]} */ ([button("button", this.onReview, "Review")]);
    if (rematch) {
      answers.unshift(
        html("a", { class: "button primary", href: `/game/${rematch}` }, "Next game"),
      );
    } else if (sides.length && offers.rematch !== null) {
      const withdraw = this.#answer("Withdraw", { do: "decline", what: "rematch" });
      return { words: "Rematch offered", answers: [withdraw] };
    } else if (sides.length)
      answers.unshift(this.#answer("Rematch", { do: "propose", what: "rematch" }, "primary"));
    if (winner === null) return { words: "Draw", answers };
    if (sides.length !== 1) return { words: "Game over", answers };
    if (winner !== sides[0]) return { words: "You lost", answers };
    return { words: "You won", tone: "yours", answers };
  }

  /** @param {State} state @returns {Prompt} */
  #turn({ sides, turn, players, choices, offers, fault, hasBegun, clocks }) {
    if (fault) return { words: capital(fault), tone: "trouble" };
    const declaration = choices?.declarations.find(({ wins }) => wins) ?? choices?.declarations[0];
    if (declaration) {
      const { rule, wins } = declaration;
      const question = `${wins ? "Win" : "Draw"} by the ${rule}-point rule?`;
      const ask = () => this.confirm(question, "Declare", { do: "declare", rule });
      return { words: "", answers: [button("button primary", ask, "Declare")] };
    }
    if (choices?.claim) {
      const ask = () => this.confirm(`Claim ${choices.claim}?`, "Claim", { do: "claim" });
      return { words: "", answers: [button("button primary", ask, "Claim a draw")] };
    }
    const isYours = sides.length === 1 && sides[0] === turn;
    const deed = choices?.mustPlace ? "place a piece" : "move";
    const words = [isYours ? `Your turn${choices?.mustPlace ? `: ${deed}` : ""}` : ` to ${deed}`];
    if (choices?.passingEnds) words.push("A pass would end the game");
    words.push(...OFFERS.filter(([what]) => offers[what] !== null).map(([, , made]) => made));
    if (clocks[turn] && !hasBegun) words.push("The first move is not timed");
    if (isYours) return { words: words.join(" · "), tone: "yours" };
    return { who: players[turn].name, words: words.join(" · ") };
  }

  #takeBack() {
    this.send({ do: "propose", what: "takeback" });
    const wait = (/** @type {boolean} */ isOn) => {
      this.#isTakingBack = isOn;
      this.#draw();
    };
    wait(true);
    setTimeout(() => wait(false), SETTLING_MILLISECONDS);
  }

  #confirmDraw() {
    const isAgreed = this.#state?.opponent === "same-screen";
    this.confirm(isAgreed ? "Agree to a draw?" : "Offer a draw?", isAgreed ? "Draw" : "Offer", {
      do: "propose",
      what: "draw",
    });
  }

  #confirmResigning() {
    const state = this.#state;
    const who = state?.opponent === "same-screen" ? ` for ${state.players[state.turn].name}` : "";
    this.confirm(`Resign${who}?`, "Resign", { do: "resign" });
  }

  /** @param {string} words @param {string} label @param {Command} command */
  confirm(words, label, command) {
    const answers = [this.#answer(label, command, "primary"), this.#answer("Play on", null)];
    this.#question = { words, tone: "asking", answers };
    this.#draw();
    answers[1].focus();
  }

  /** @param {string} label @param {Command | null} command */
  #answer(label, command, kind = "") {
    const onClick = () => {
      this.#question = null;
      if (command) this.send(command);
      this.#draw();
      this.#buttons.rules.focus(); // the button that had the focus is about to go
    };
    return button(`button ${kind}`, onClick, label);
  }
}

/** @param {HTMLElement} answer */
function settle(answer) {
  answer.toggleAttribute("disabled", true);
  setTimeout(() => answer.removeAttribute("disabled"), SETTLING_MILLISECONDS);
}
