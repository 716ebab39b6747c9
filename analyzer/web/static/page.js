// The state is the address. A change goes to the server, which answers with the next address.
// No figure is computed, rounded or worded here.

import { $, on, say, toast } from "./dom.js";
import { formNow, lockAgainst, showEditors } from "./editors.js";
import { Channel, Refusal } from "./server.js";
import { share } from "./sharing.js";
import { dropReading, onReading, showSource, sourceNow } from "./source.js";
import { cameWith, showViews } from "./views.js";

const PAUSE = 120; // milliseconds without a key, before the figures follow
const ONE_STEP = 700; // keys in one field that come closer than this are undone together
const OF_THE_GAME = ["form", "file", "open", "recall", "apply", "leave_source"];
const UNREAD = "The source was not read.";

const opening = JSON.parse($("opening").textContent);
const channel = new Channel();
let address = opening.address;
let pending = []; // the changes that have had no reply; each request sends them all
let isSending = false;
let problem = ""; // why there are no figures
let reading = ""; // "under way" or "refused", while the game is not that of the source
let step = { field: null, time: 0, isNew: false }; // the latest, in the tab's history
const waiting = []; // for the address to catch up

/** `field` is where the change is being typed, if it is. */
function change(one, field = null) {
  if (field && pending.at(-1)?.field === field) pending.pop();
  pending.push({ one, field });
  if (one.do !== "show") beginStep(field);
  if (OF_THE_GAME.includes(one.do)) {
    dropReading();
    reading = "";
  }
  if (field) lockAgainst(one.do);
  send(field ? PAUSE : 0);
}

async function send(delay) {
  isSending = true;
  showStatus();
  try {
    const changes = pending.map(({ one }) => one);
    const edited = await channel.ask("edit", { address, changes }, { delay });
    isSending = false;
    show(edited);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    isSending = false;
    refuse(error.message);
  }
}

function show(edited) {
  ({ address } = edited);
  problem = edited.editors.problem;
  if (pending.some(({ one }) => one.do === "show")) {
    $("cards").value = edited.hand;
    $("seen").value = edited.seen;
  }
  pending = [];
  showDesk(true);
  $("entry").value = edited.entry;
  if (!problem) {
    $("strategy").hidden = !edited.has_ante;
    $("seeing").hidden = !edited.sees;
  }
  showEditors(edited.editors);
  remember();
  showStatus();
  showViews(problem ? null : edited);
}

/** A button's work is dropped. What was typed is kept, and goes again with the next change. */
function refuse(message) {
  const typed = pending.filter(({ field }) => field);
  if (pending[0].one.do === "show") {
    [address, pending, problem] = [opening.address, [], message];
    $("broken").querySelector("p").textContent = message;
    showDesk(false);
  } else if (typed.length < pending.length) {
    pending = typed;
    toast(message);
    if (typed.length) return send(0);
  } else {
    problem = message;
  }
  showStatus();
}

function showDesk(isShown) {
  $("desk").hidden = !isShown;
  $("broken").hidden = isShown;
  document.body.classList.add("ready");
}

/** Figures that are not those of what stands on the page are dimmed, and cannot be copied. */
function showStatus() {
  const why = reading === "refused" ? UNREAD : problem;
  const isBusy = isSending || reading === "under way";
  say($("problem"), why && `${why} Any figures below are from before, and do not hold.`);
  document.body.classList.toggle("busy", isBusy);
  document.body.classList.toggle("stale", Boolean(why));
  for (const figures of document.querySelectorAll(".figures")) figures.inert = Boolean(why);
  if (!isBusy) for (const resolve of waiting.splice(0)) resolve();
}

async function settled() {
  if (document.body.classList.contains("busy")) await new Promise((done) => waiting.push(done));
  if (reading) throw new Refusal(`${UNREAD} Correct it or clear it first.`);
  if (pending.length || $("desk").hidden) throw new Refusal(problem);
  return address;
}

// Back undoes.

function beginStep(field) {
  const goesOn = field && field === step.field && (problem || Date.now() - step.time < ONE_STEP);
  step = { field, time: Date.now(), isNew: step.isNew || !goesOn };
}

function remember() {
  const state = { source: sourceNow(), isRefused: reading === "refused" };
  const isOther = location.hash !== `#${address}` || state.isRefused !== history.state?.isRefused;
  history[step.isNew && isOther ? "pushState" : "replaceState"](state, "", `#${address}`);
  step.isNew &&= !isOther;
}

function follow() {
  showSource(history.state?.source);
  reading = history.state?.isRefused ? "refused" : "";
  step = { field: null, time: 0, isNew: false };
  address = location.hash.slice(1) || opening.address;
  pending = [];
  change({ do: "show" });
}

// What each control does.

onReading({
  began() {
    reading = "under way";
    showStatus();
  },
  ended(game) {
    if (game) return change({ do: "open", address: game }, "source");
    beginStep("source");
    reading = "refused";
    if (!$("desk").hidden) remember();
    showStatus();
  },
  cleared() {
    reading = "";
    if (!$("desk").hidden) remember();
    showStatus();
  },
});
share(settled);

on("input", "#form .part :is(input, select)", (field) =>
  change({ do: "form", form: formNow() }, field.id || "checkbox"));
on("submit", "#form", (form, event) => event.preventDefault());
on("click", "[data-button]", ({ dataset: { button, part, place } }) =>
  change({ do: "form", form: formNow(), button, part, place, kind: $("table-to-add").value }));
on("input", "#text", ({ value, id }) => change({ do: "file", text: value }, id));
on("input", "#asking input", () =>
  change({ do: "hand", hand: $("cards").value, seen: $("seen").value }, "hand"));
on("change", "#entry", ({ value }) => {
  showSource(null);
  change({ do: "open", entry: value });
});
on("click", "#keep-entry", () => change({ do: "keep", entry: $("entry-to-keep").value }));
on("click", "[data-change]", ({ dataset }) => {
  const one = JSON.parse(dataset.change);
  if (["recall", "leave_source"].includes(one.do)) showSource(null);
  change(one);
});
// A link to a part of the page would take the place of the game in the address.
on("click", "[data-then]", ({ dataset }) => {
  $(dataset.then).focus({ preventScroll: true });
  $(dataset.then).scrollIntoView({ block: dataset.then === "cards" ? "center" : "start" });
});
addEventListener("popstate", follow);

cameWith(opening.versions);
if (location.hash.slice(1)) {
  follow();
} else {
  show(opening);
}
