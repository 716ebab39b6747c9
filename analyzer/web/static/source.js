// A paste or a file, and what the server understood of it.

import { $, on, redraw, speak } from "./dom.js";
import { Lined } from "./lined.js";
import { Channel, Refusal } from "./server.js";

const NOTHING = { text: "", file: "", document: 0, readAs: "", read: null, isEdited: false };
const PAUSE = 250; // milliseconds without a key, before a paste is read again
const paste = new Lined($("paste-lines"));
const documents = new Map(); // by `source.document`, since a tab's history cannot hold a file
const channel = new Channel();
let source = NOTHING; // it is kept with each entry of the tab's history, and is in no link
let listener;

/** It is told that a reading `began`, that it `ended`, or that the source was `cleared`. */
export function tellOfReadings(someone) {
  listener = someone;
}

export const sourceNow = () => source;

/** The game has gone its own way since it was read. */
export function markEdited() {
  source = { ...source, isEdited: Boolean(source.read) };
  $("edited").hidden = !source.isEdited;
}

export function showSource(saved) {
  channel.drop();
  source = saved ?? NOTHING;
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
  const { read, file } = source;
  $("source-name").textContent = file || "Your table";
  $("paste-lines").hidden = Boolean(source.document);
  $("edited").hidden = !source.isEdited;
  $("rows").hidden = !source.document;
  $("rows").innerHTML = read?.rows ?? "";
  paste.mark(read?.marks ?? []);
  redraw($("understood"), read?.understood ?? "");
  $("understood").dataset.state = "fresh";
}

async function readAgain(changes, { delay = 0, picks = [] } = {}) {
  source = { ...source, ...changes };
  const { text, file, readAs } = source;
  const data = documents.get(source.document);
  if (!source.document && !text.trim()) return clear();
  listener.began();
  if (source.document && !data) return finish(refused("A reload forgets a file. Open it again."));
  $("understood").dataset.state = "waiting";
  const asked = { file, picks, read_as: readAs };
  const query = new URLSearchParams({ asked: JSON.stringify(asked) });
  let read;
  try {
    read = await channel.ask(data ? `upload?${query}` : "read", data ?? { ...asked, text }, { delay });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    read = refused(error.message);
  }
  finish(read);
}

function finish(read) {
  source = { ...source, read, isEdited: false };
  if (read.text) {
    source = { ...source, text: read.text, document: 0, read: { ...read, text: null } };
    paste.text = read.text;
  }
  draw();
  speak($("understood").querySelector(".verdict").textContent);
  listener.ended(read.game);
}

function refused(message) {
  const words = Object.assign(document.createElement("p"), { className: "verdict error" });
  words.textContent = `Not read. ${message}`;
  return { understood: words.outerHTML, game: "" };
}

function clear() {
  showSource(null);
  unfold(true);
  listener.cleared();
}

async function take(file) {
  showSource({ ...NOTHING, file: file.name });
  listener.began();
  if (file.size > Number($("file").dataset.most)) return finish(refused($("file").dataset.tooLarge));
  const mine = source;
  // A copy, since the file itself cannot be read again once it has changed on the disk.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (source !== mine) return;
  if (!bytes) return finish(refused("It cannot be opened. If it is a folder, drop one file of it."));
  const key = Date.now();
  documents.set(key, new Blob([bytes]));
  readAgain({ document: key });
}

function takeText(text) {
  showSource({ ...NOTHING, text });
  paste.area.focus();
  readAgain({ text: paste.area.value });
}

const picked = () => [...$("understood").querySelectorAll(":checked")].map(({ value }) => value);
const isAllSelected = ({ selectionStart, selectionEnd, value }) =>
  selectionEnd - selectionStart === value.length;

on("click", "#show-source", () => {
  if (source.document) clear();
  else unfold($("source").hidden);
  if (!$("source").hidden) paste.area.focus();
});
on("click", "#clear-source", () => (clear(), paste.area.focus()));
on("click", "#choose-file", () => $("file").click());
on("change", "#file", (input) => {
  if (input.files.length) take(input.files[0]);
  input.value = "";
});
// A new text owes nothing to the name of a file, or to the bet that was given for the old one.
on("beforeinput", "#paste", (area) => {
  if (area.value && isAllSelected(area)) {
    source = NOTHING;
    $("read-as").value = "";
  }
});
on("input", "#paste", (area) => readAgain({ text: area.value }, { delay: PAUSE, picks: picked() }));
on("change", "#read-as", (select) => readAgain({ readAs: select.value }));
on("change", "#understood input", () => readAgain({}, { picks: picked() }));
on("click", "[data-place]", ({ dataset }) => {
  if (!source.document) return paste.select(Number(dataset.line));
  const rows = [...$("rows").querySelectorAll("[data-places]")];
  rows.find((row) => JSON.parse(row.dataset.places).includes(dataset.place))?.focus();
});

document.addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData.getData("text");
  if (target.closest?.("input, textarea")) return;
  if (text.trim()) setTimeout(takeText, 0, text);
  else if (clipboardData.files.length) take(clipboardData.files[0]);
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const { files } = event.dataTransfer;
    if (files.length === 1) return take(files[0]);
    clear();
    finish(refused("Drop one file at a time. To compare them, keep each under “Side by side”."));
  });
}
