// The state is the address. A change goes to the server, which answers with the next address.

import { $, say, toast } from "./dom.js";
import { holdKeys, keysHeld, lockEditors, releaseKeys, showEditors } from "./editors.js";
import { Channel, GONE, isGone, Refusal } from "./server.js";
import { markEdited, readAgain, showSource, sourceNow } from "./source.js";
import { beginStep, remember, stash } from "./steps.js";
import { showViews } from "./views.js";

const PAUSE = 120; // milliseconds without a key, before the figures follow
const OF_THE_GAME = ["show", "open", "form", "file", "recall", "apply", "leave_source"];
const ONLY_OF_ROWS = ["add_row", "order"]; // these buttons leave the game as it is
const UNREAD = "The source was not read.";

export const opening = JSON.parse($("opening").textContent);
const channel = new Channel();
const waiting = []; // for the address to catch up
let address = opening.address;
let pending = []; // the changes that have had no reply; each request sends them all
let reading = ""; // "under way" or "refused", while the game is not that of the source
// Why there are no figures: the game has an error, or what was typed could not even be sent.
const trouble = { inGame: "", unsent: "" };

const isTyped = (change) => ["form", "file", "ask"].includes(change.do) && !change.button;
const isOfTheGame = (change) => OF_THE_GAME.includes(change.do);
const isBusy = () => pending.length > 0 || reading === "under way";
const problem = () => (reading === "refused" ? UNREAD : trouble.unsent || trouble.inGame);

/** Make a change that Back can undo. `field` is where it is being typed, if it is. */
export function change(one, field = null) {
  // Back must not stop at a row that is half filled in, or at one that has had no reply.
  const isUnfinished = isOfTheGame(one) && Boolean(trouble.inGame || pending.some(isTyped));
  if (!ONLY_OF_ROWS.includes(one.button)) beginStep(field, { isUnfinished });
  if (one.button) holdKeys();
  if (isOfTheGame(one)) {
    if (reading === "refused") reading = ""; // a part of it is taken, or another game
    markEdited();
  }
  queue(one);
}

function queue(one) {
  // What is typed comes whole each time, so the last of a run says it all.
  const last = pending.at(-1);
  if (last?.do === one.do && isTyped(last) && isTyped(one)) pending.pop();
  if (isOfTheGame(one)) trouble.unsent = "";
  pending.push(one);
  send(isTyped(one) ? PAUSE : 0);
}

function send(delay) {
  showStatus();
  channel.ask("edit", { address, changes: pending }, { delay }).then(show, refuse);
}

export function show(edited) {
  if (pending.some((one) => one.do === "show")) showQuestions(edited.questions);
  [address, pending, trouble.inGame] = [edited.address, [], edited.editors.problem];
  $("entry").value = edited.entry;
  if (!trouble.inGame) {
    $("strategy").hidden = !edited.has_ante;
    document.body.classList.toggle("sees", edited.sees);
  }
  showDesk(true);
  showStatus();
  showEditors(edited.editors);
  showViews(edited);
  save();
  releaseKeys();
}

/** A fold is opened if it holds an answer, so that nothing hidden changes a verdict. */
function showQuestions(questions) {
  for (const field of document.querySelectorAll("[data-asks]")) {
    field.value = questions[field.dataset.asks];
    if (field.value) field.closest("details")?.setAttribute("open", "");
  }
}

function refuse(error) {
  if (!(error instanceof Refusal)) throw error;
  const [typed, count] = [pending.filter(isTyped), pending.length];
  const wasToShow = pending.some((one) => one.do === "show");
  pending = [];
  if (wasToShow && count > 1) {
    toast(error.message); // it may be the changes that failed, and not the address
    queue({ do: "show" });
  } else if (wasToShow) {
    [address, trouble.unsent] = [opening.address, error.message];
    $("broken").querySelector("p").textContent = error.message;
    showDesk(false);
  } else if (typed.length === count) {
    trouble.unsent = error.message;
  } else {
    toast(error.message); // it was a button's work that failed, so what was typed goes again
    typed.forEach(queue);
  }
  showStatus();
  releaseKeys();
}

function showDesk(isShown) {
  $("desk").hidden = !isShown;
  $("broken").hidden = isShown;
  document.body.classList.add("ready");
}

/** Figures that are not those of what stands on the page are dimmed, and cannot be used. */
function showStatus() {
  const why = problem();
  say($("problem"), why && `${why} Any figures below are from before, and do not hold.`);
  document.body.classList.toggle("busy", isBusy());
  document.body.classList.toggle("stale", Boolean(why));
  for (const figures of document.querySelectorAll(".figures")) figures.inert = Boolean(why);
  document.body.classList.toggle("unread", reading === "refused");
  for (const button of document.querySelectorAll(".needs-game")) {
    button.disabled = Boolean(why) || reading === "under way";
  }
  // An editor is locked while it holds another game than the one that is wanted.
  const behind = (editor) =>
    Boolean(reading) ||
    pending.some((one) => isOfTheGame(one) && !(isTyped(one) && one.do === editor));
  lockEditors({ form: behind("form"), file: behind("file") });
  if (!isBusy()) for (const resolve of waiting.splice(0)) resolve();
}

function stashUnanswered() {
  const changes = pending.filter((one) => one.do !== "show");
  stash({ source: sourceNow(), reading, pending: changes, keys: keysHeld() });
}

// A tab that is out of sight may be discarded with no further word.
for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, stashUnanswered);

function save() {
  if (!$("desk").hidden) remember(address, { source: sourceNow(), reading });
}

/** The address, once it holds all that was typed. */
export async function settled() {
  while (isBusy() && !isGone()) await new Promise((resolve) => waiting.push(resolve));
  if (isBusy()) throw new Refusal(GONE);
  if (reading) throw new Refusal(`${UNREAD} Correct it or clear it first.`);
  if (trouble.unsent) throw new Refusal(trouble.unsent);
  return address;
}

// Whoever waits is told, so that no copy is made long after it was asked for.
addEventListener("gone", () => waiting.splice(0).forEach((resolve) => resolve()));

/** Show the address, and what the tab kept with it, after a link, a reload or Back. */
export function follow(kept) {
  showSource(kept?.source);
  reading = kept?.reading ?? "";
  [address, pending] = [location.hash.slice(1) || opening.address, kept?.pending ?? []];
  if (kept?.keys) holdKeys(kept.keys);
  queue({ do: "show" });
  if (reading === "under way") readAgain();
}

/** Put the source away, for a game that comes from elsewhere. */
export function dropSource() {
  showSource(null);
  reading = "";
}

export const onReading = {
  /** `field` is where it is being typed, or null. With none, it goes on after a reload: no step. */
  began(field) {
    if (field !== undefined) beginStep(field);
    reading = "under way";
    showStatus();
  },
  /** `game` is an address, or empty if the source was refused. */
  ended(game) {
    reading = game ? "" : "refused";
    if (game) return queue({ do: "open", address: game, origin: sourceNow().origin });
    save();
    showStatus();
  },
  cleared() {
    beginStep();
    reading = "";
    save();
    showStatus();
  },
};
