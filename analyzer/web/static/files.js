// Files that are opened, dropped or pasted. Nothing on the page changes until they have been read.

import { change } from "./changes.js";
import { $, goTo, on, toast } from "./dom.js";
import { Channel } from "./server.js";
import { newOrigin, readingOf, refused, showFile, sourceNow } from "./source.js";

const { most, mostFiles, tooLarge } = $("file").dataset;
const channel = new Channel();
const dropped = new Map(); // by origin, so that a row of their table can open its file

function tell(message, { isError = false, offer = null } = {}) {
  $("file-news").firstElementChild.textContent = message;
  $("file-news").classList.toggle("error", isError);
  $("file-news").hidden = !message;
  Object.assign($("show-refused"), { hidden: !offer, onclick: offer });
  if (isError) $("file-news").scrollIntoView({ block: "center" });
}

async function opened(file) {
  const [name, origin] = [file.name, newOrigin()];
  tell(`Reading ${name}…`);
  if (file.size > Number(most)) return { name, read: refused(tooLarge) };
  // A copy, since the file itself cannot be read again once it has changed on the disk.
  const data = await file.arrayBuffer().then((bytes) => new Blob([bytes]), () => null);
  if (!data) return { name, read: refused("It cannot be opened. If it is a folder, drop its files.") };
  const read = await readingOf(channel, { data, file: name, origin }, { now: true });
  return { name, origin, data, read };
}

/** One after another, since the server takes only a few at a time. */
async function allOpened(files) {
  if (files.length > Number(mostFiles)) {
    const fix = "Drop fewer, or check their folder with threecard validate.";
    tell(`The page takes ${mostFiles} files at once. ${fix}`, { isError: true });
    return [];
  }
  const all = [];
  for (const file of files) all.push(await opened(file));
  tell("");
  return all;
}

/** A file that is refused must not cost the user the table that is there. */
function showOne(file) {
  const { game, problem, text, rows } = file.read;
  const { text: typed, file: other } = sourceNow();
  const hasText = Boolean(text || rows);
  if (game || (hasText && !typed.trim() && !other)) return showFile(file);
  const offer = hasText ? () => showFile(file) : null;
  tell(`${file.name} was not read, so the page is as it was. ${problem}`, { isError: true, offer });
}

async function take(files) {
  const all = await allOpened([...files]);
  if (all.length < 2) return all.forEach(showOne);
  for (const file of all) dropped.set(file.origin, file);
  const row = ({ name, origin, read }) => ({ name, origin, address: read.game, error: read.problem });
  change({ do: "files", files: all.map(row) });
  goTo($("batch"));
}

/** A list that lacked one of its files would fail tables that are in fact approved. */
async function approve(files) {
  const all = await allOpened([...files]);
  const unread = all.find(({ read }) => !read.game);
  if (unread) {
    const message = `${unread.name} was not read, so nothing was approved. ${unread.read.problem}`;
    return tell(message, { isError: true });
  }
  for (const { read } of all) change({ do: "keep", into: "approved", address: read.game });
}

// Whatever the user does to the source meanwhile comes before a file that is still on its way.
addEventListener("source", () => (channel.drop(), tell("")));

on("click", "[data-chooses]", ({ dataset }) => $(dataset.chooses).click());
on("change", "input[type=file]", (input) => {
  (input.id === "file" ? take : approve)(input.files);
  input.value = "";
});
on("click", "[data-file]", ({ dataset }) => {
  const file = dropped.get(dataset.file);
  if (file?.data) showFile(file);
  else toast("This tab does not hold that file. Open it again.");
});
document.addEventListener("paste", (event) => {
  const { files } = event.clipboardData;
  if (event.clipboardData.getData("text").trim() || !files.length) return;
  event.preventDefault(); // or it would take the place of any text that is selected
  take(files);
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") take(event.dataTransfer.files);
  });
}
