// A paste or a file, and what the server understood of it.

import { $, on, redraw, speak } from "./dom.js";
import { Lined } from "./lined.js";
import { Channel, Refusal } from "./server.js";
import { isAllSelected } from "./steps.js";

const NOTHING = {
  origin: "", // its name to the server, which stays the same as it is corrected
  text: "",
  file: "",
  isDocument: false,
  readAs: "",
  picks: [],
  read: null,
  isEdited: false,
};
const PAUSE = 250; // milliseconds without a key, before a paste is read again
const paste = new Lined($("paste-lines"));
const documents = new Map(); // by origin, since a tab's history cannot hold a file
const channel = new Channel();
let source = NOTHING; // it is kept with each entry of the tab's history, and is in no link
let listener;

/** It is told that a reading `began`, that it `ended`, or that the source was `cleared`. */
export function tellOfReadings(someone) {
  listener = someone;
}

export const sourceNow = () => source;
export const newOrigin = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The game has gone its own way since it was read. */
export function markEdited() {
  source = { ...source, isEdited: Boolean(source.read) };
  $("edited").hidden = !source.isEdited;
}

export function showSource(saved) {
  channel.drop();
  dispatchEvent(new Event("source"));
  source = { ...NOTHING, ...saved };
  paste.text = source.text;
  $("read-as").value = source.readAs;
  unfold(Boolean(source.text || source.file));
  draw();
}

function unfold(isOpen) {
  $("source").hidden = !isOpen;
  $("show-source").setAttribute("aria-expanded", isOpen);
}

function draw() {
  const { read, file, isDocument } = source;
  $("source-name").textContent = file || "Your table";
  $("paste-lines").hidden = isDocument;
  $("edited").hidden = !source.isEdited;
  $("rows").hidden = !isDocument;
  $("rows").innerHTML = read?.rows ?? "";
  paste.mark(read?.marks ?? []);
  redraw($("understood"), read?.understood ?? "");
  $("understood").dataset.state = "fresh";
}

/** What the server makes of a text, or of the bytes of a file. */
export async function readingOf(by, { data, text, ...asked }, options) {
  const query = new URLSearchParams({ asked: JSON.stringify(asked) });
  try {
    return await by.ask(data ? `upload?${query}` : "read", data ?? { ...asked, text }, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refused(error.message);
  }
}

export function refused(problem) {
  const words = Object.assign(document.createElement("p"), { className: "verdict error" });
  words.textContent = `Not read. ${problem}`;
  return { understood: words.outerHTML, game: "", problem };
}

/** `field` is as for `began`. */
export async function readAgain(changes = {}, { delay = 0, field } = {}) {
  dispatchEvent(new Event("source"));
  source = { ...source, origin: source.origin || newOrigin(), ...changes };
  const { text, file, readAs, picks, origin, isDocument } = source;
  const data = isDocument ? documents.get(origin) : null;
  if (!isDocument && !text.trim()) return clear();
  listener.began(field);
  if (isDocument && !data) return finish(refused("A reload forgets a file. Open it again."));
  $("understood").dataset.state = "waiting";
  finish(await readingOf(channel, { data, text, file, picks, origin, read_as: readAs }, { delay }));
}

function finish(read) {
  source = { ...source, read, isEdited: false };
  if (read.text) {
    source = { ...source, text: read.text, isDocument: false, read: { ...read, text: null } };
    paste.text = read.text;
  }
  draw();
  speak($("understood").firstElementChild.textContent);
  listener.ended(read.game);
}

/** A file that has been read takes the place of the source. */
export function showFile({ name, origin, data, read }) {
  documents.set(origin, data);
  showSource({ file: name, origin, isDocument: true });
  listener.began(null);
  finish(read);
  $("source").scrollIntoView({ block: "nearest" });
}

function clear() {
  showSource(null);
  unfold(true);
  listener.cleared();
}

function takeText(text) {
  showSource({ text });
  paste.area.focus();
  readAgain({ text: paste.area.value }, { field: null });
}

on("click", "#show-source", () => {
  if (source.isDocument) clear();
  else unfold($("source").hidden);
  if (!$("source").hidden) paste.area.focus();
});
on("click", "#clear-source", () => (clear(), paste.area.focus()));
// A new text owes nothing to the name of a file, or to the bet that was given for the old one.
on("beforeinput", "#paste", (area) => {
  if (isAllSelected(area)) {
    source = NOTHING;
    $("read-as").value = "";
  }
});
on("input", "#paste", ({ value, id }) => readAgain({ text: value }, { delay: PAUSE, field: id }));
on("change", "#read-as", ({ value }) => readAgain({ readAs: value, picks: [] }, { field: null }));
on("change", "#understood input", () => {
  const picks = [...$("understood").querySelectorAll(":checked")].map(({ value }) => value);
  readAgain({ picks }, { field: null });
});
on("click", "[data-place]", ({ dataset }) => {
  if (!source.isDocument) return paste.select(Number(dataset.line));
  const rows = [...$("rows").querySelectorAll("[data-places]")];
  rows.find((row) => JSON.parse(row.dataset.places).includes(dataset.place))?.focus();
});
document.addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData.getData("text");
  if (text.trim() && !target.closest?.("input, textarea")) setTimeout(takeText, 0, text);
});
