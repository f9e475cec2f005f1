// The report on the player who is searched for: their openings, and where they go wrong.

import { button, element, fill, html } from "/shared/dom.js";
import { Latest, request } from "../../static/api.js";
import { count, pause, percent, reporting } from "./parts.js";

/** @import { GameList } from "./games.js" */
/** @import { Line, Report } from "./types.js" */

const POLLING_MILLISECONDS = 300;
/** A change of score is shown only if each half has this many games. */
const LEAST_GAMES = 3;

export class ReportPanel {
  #panel = element("report");
  #latest = new Latest();

  /** @param {GameList} list @param {(filters: Record<string, unknown>) => void} show Lists games. */
  constructor(list, show) {
    this.list = list;
    this.show = show;
    this.#panel.addEventListener("shown", () => this.#refresh());
    list.addEventListener("search", () => this.#refresh());
  }

  #refresh() {
    if (this.#panel.hidden) return this.#latest.stop();
    const { filters } = this.list;
    if (!this.list.namesAPlayer) {
      this.#latest.stop();
      return fill(element("report-body"), [html("p", "quiet", "Type a player’s name above.")]);
    }
    const load = async (/** @type {AbortSignal} */ signal) => {
      for (;;) {
        const { report, isReading } = await request("/api/study/report", { filters }, signal);
        fill(element("report-body"), this.#parts(report, isReading));
        if (!isReading) return;
        await pause(POLLING_MILLISECONDS);
      }
    };
    reporting(element("report-fault"), () => this.#latest.run(load));
  }

  /** @param {Report} report @param {boolean} isReading */
  #parts({ names, sides, analysed, stages, mistakes }, isReading) {
    const people = Object.entries(names).map(([name, games]) => `${name} (${games})`);
    const who = people.slice(0, 4).join("; ") + (people.length > 4 ? "; …" : "");
    const parts = [html("p", "", (who || "No game matches") + (isReading ? " so far" : ""))];
    const tables = Object.entries(sides).map(([side, line]) => this.#table(side, line));
    if (!people.length) return parts;
    const byStage = Object.entries(stages).map(([stage, number]) => `${stage}: ${number}`);
    const words = analysed
      ? `In ${count(analysed, "analysed game")}; ${byStage.join(", ")}`
      : "No game is analysed. “Add to the game”, or crossboard analyse, marks the mistakes.";
    const items = mistakes.map(({ mistake, opening, games }) => {
      const where = { position: mistake.position, style: mistake.styles.join("/") };
      const name = `Move ${mistake.move_number}, ${mistake.move}`;
      const more = html("small", "quiet", ` ${games > 1 ? `${games} times, ` : ""}${opening}`);
      const list = () => this.show({ ...this.list.filters, ...where });
      return html("li", "", button("named", list, name, more));
    });
    const heading = html("h2", "", "Mistakes");
    return [...parts, ...tables, heading, html("p", "quiet", words), html("ul", "", ...items)];
  }

  /** @param {string} side @param {Line} all */
  #table(side, all) {
    const titles = [`As ${all.name}`, "Games", "Score", "Lately"];
    const rows = all.lines.flatMap((family) => [
      this.#row(side, family.name, family, ""),
      ...family.lines
        .filter(({ name, games }) => games > 1 && name.includes(": "))
        .map((line) => this.#row(side, line.name.split(": ")[1], line, "variation")),
    ]);
    const head = html("thead", "", html("tr", "", ...titles.map((each) => html("th", "", each))));
    return html("table", "", head, html("tbody", "", this.#row(side, "", all, "all"), ...rows));
  }

  /** @param {string} side @param {string} name @param {Line} line @param {string} kind */
  #row(side, name, line, kind) {
    const opening = name && line.name !== "Other" ? line.name : "";
    const list = () => this.show({ ...this.list.filters, side, opening });
    const label = name && !opening ? name : button("named", list, name || "All");
    const results = `${line.wins} won, ${line.draws} drawn, ${line.losses} lost`;
    const cells = [
      label,
      String(line.games),
      html("span", { title: results }, percent(line.score)),
    ];
    return html("tr", kind, ...[...cells, trend(line)].map((cell) => html("td", "", cell)));
  }
}

/** The later half of their games beside the earlier. @param {Line} line */
function trend({ earlier_games: earlier, later_games: later, earlier_score, later_score }) {
  if (earlier === null || later === null) return "";
  const title = `${percent(earlier_score)} of ${earlier}, then ${percent(later_score)} of ${later}`;
  if (Math.max(earlier, later) < LEAST_GAMES) return "";
  if (!earlier || !later) return html("span", { title }, later ? "new" : "dropped");
  if (Math.min(earlier, later) < LEAST_GAMES)
    return html("span", { title }, later > earlier ? "more" : "less");
  const change = Math.round(100 * ((later_score ?? 0) - (earlier_score ?? 0)));
  return html("span", { title }, `${change > 0 ? "+" : change ? "−" : ""}${Math.abs(change)}`);
}
