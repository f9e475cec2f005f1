import { startSession } from "./shell.js";

await startSession();
