// The study page: its parts, joined, and the game that its address names.

import { bindKeys, iconButton } from "/shared/controls.js";
import { closest, element } from "/shared/dom.js";
import { GameView } from "/shared/game-view.js";
import { MoveInput } from "/shared/move-input.js";
import { Latest, Refusal, request, send } from "../../static/api.js";
import { startSession, toast } from "../../static/shell.js";
import { Current } from "./current.js";
import { PositionEditor } from "./editor.js";
import { EnginePanel } from "./engine.js";
import { GameList } from "./games.js";
import { GraphPanel } from "./graph.js";
import { MoveMenu } from "./move-menu.js";
import { NotesPanel } from "./notes.js";
import { OpenDialog } from "./opening.js";
import { OpeningsPanel } from "./openings.js";
import { ReportPanel } from "./report.js";
import { SaveDialog } from "./saving.js";
import { Tabs } from "./tabs.js";
import { TagsPanel } from "./tags.js";

const ADDRESS_MILLISECONDS = 350; // browsers limit how often it may change
const SAVING = { unchanged: "", unsaved: "Unsaved", downloaded: "Downloaded" };

await startSession();
/** @type {{styles: Record<string, string[]>, hasFiles: boolean}} */
const { styles, hasFiles } = await request("/api/study/overview", {});

const view = new GameView(element("game"), { onContext: (node, x, y) => menu.open(node, x, y) });
const current = new Current(view);
const notes = new NotesPanel(current);
const menu = new MoveMenu(current, notes);
const list = new GameList(current);
const tabs = new Tabs(element("tabs"));
const opener = new OpenDialog(current, styles, onUpload);
const saver = new SaveDialog(current, () => list.refresh());
const editor = new PositionEditor(current, styles);
new OpeningsPanel(current, new EnginePanel(current), list, showGames);
new ReportPanel(list, showGames);
new GraphPanel(current);
new TagsPanel(current);

const undo = () => current.state?.canUndo && current.change("undo");
const redo = () => current.state?.canRedo && current.change("redo");
const undoButton = iconButton("Undo", "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3", undo, "Ctrl+Z");
const redoButton = iconButton("Redo", "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3", redo, "Ctrl+Y");

enableMoves();
enableToolbar();
keepAddress();
await openFromAddress();
element("study").hidden = false;
element("openings-tab").hidden = element("report-tab").hidden = true;
if (hasFiles || current.state?.number !== null) list.start(current.state?.number ?? 0);
await current.sendUnsent();

/** @param {Record<string, unknown>} filters */
function showGames(filters) {
  tabs.select(element("games-tab"));
  list.searchFor(filters);
}

function enableMoves() {
  const input = new MoveInput(view.board, { onMove: ({ pan }) => current.play([pan]) });
  const latest = new Latest();
  let subject = "";
  current.addEventListener("position", () => {
    if (subject !== (subject = `${current.state?.id} ${current.node.feen}`)) input.setMoves([]);
    latest.run(async (signal) => input.setMoves((await current.ask("position", {}, signal)).moves));
  });
}

function enableToolbar() {
  element("history").append(undoButton, redoButton);
  element("open-button").onclick = element("no-files-open").onclick = () => opener.open();
  element("editor-button").onclick = () => editor.open();
  element("save-button").onclick = () => saver.open();
  bindKeys({ o: () => opener.open(), s: () => saver.open() });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || closest(event, "input, textarea, dialog")) return;
    const action = { z: event.shiftKey ? redo : undo, y: redo, s: () => saver.open() }[
      event.key.toLowerCase()
    ];
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener("beforeunload", (event) => notes.isPending && event.preventDefault());
  current.addEventListener("state", showState);
}

function showState() {
  if (!current.state) return;
  const { game, saving, canUndo, canRedo } = current.state;
  document.title = `${saving === "unsaved" ? "• " : ""}${game.title} · crossboard`;
  element("title").textContent = element("title").title = game.title;
  element("saving").textContent = SAVING[saving];
  element("save-button").classList.toggle("primary", saving === "unsaved");
  undoButton.ariaDisabled = String(!canUndo);
  redoButton.ariaDisabled = String(!canRedo);
}

function onUpload() {
  if (current.state?.number === null) return;
  tabs.select(element("games-tab"));
  list.reveal();
}

/** So that a reload comes back to the same game and move. */
function keepAddress() {
  let timer = 0;
  const write = () => {
    const { id = "", number = null } = current.state ?? {};
    const query = new URLSearchParams({ study: id, at: String(view.cursor.node.index) });
    if (number !== null) query.set("number", String(number + 1));
    history.replaceState(null, "", `?${query}`);
  };
  current.addEventListener("state", write);
  current.addEventListener("position", () => {
    clearTimeout(timer);
    timer = setTimeout(write, ADDRESS_MILLISECONDS);
  });
}

async function openFromAddress() {
  const query = new URLSearchParams(location.search);
  const [played, id, number] = ["game", "study", "number"].map((name) => query.get(name));
  try {
    if (played) {
      await opener.read(
        await (await send(`/api/games/${encodeURIComponent(played)}/record`)).text(),
      );
      view.cursor.go(view.cursor.end);
    } else if (id || number) {
      await current.open("open", { id, number: number ? Number(number) - 1 : null });
      view.cursor.go(view.cursor.nodes[Number(query.get("at"))]);
    } else if (hasFiles) {
      await current.open("open", { number: 0 });
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
  }
  if (!current.state) await current.open("new", { styles: ["chess", "chess"] });
}
