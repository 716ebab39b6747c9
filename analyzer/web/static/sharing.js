// What leaves the page: copies, citations, links and files.

import { settled } from "./changes.js";
import { $, on, toast } from "./dom.js";
import { Channel, Refusal } from "./server.js";

/**
 * Safari lets a page write to the clipboard only during a click. So the write begins at once, and is
 * given a promise of the text, as WebKit's "Async Clipboard API" article describes.
 */
async function copy(promised, done) {
  const blob = promised.then((text) => new Blob([text], { type: "text/plain" }));
  const writing = (async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]))();
  const [written] = await Promise.allSettled([writing, blob]);
  const text = await promised;
  if (written.status === "rejected") {
    // There is no clipboard over plain HTTP, unless the server is this very machine.
    const area = $("by-hand").querySelector("textarea");
    area.value = text;
    $("by-hand").showModal();
    area.select();
    if (!document.execCommand("copy")) return;
    $("by-hand").close();
  }
  toast(done(text));
}

async function save(response) {
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  return { download: name, href: URL.createObjectURL(await response.blob()) };
}

function telling(work) {
  return (target) =>
    work(target).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      toast(error.message);
    });
}

const citing = new Channel();

async function table(button) {
  if (!button.closest('.busy, .stale .figures, [data-state="waiting"]')) return JSON.parse(button.dataset.copy);
  throw new Refusal("This table is not up to date yet, so nothing was taken. Try again when it is.");
}

async function citation({ dataset }) {
  const figure = $(dataset.cite).value;
  return citing.ask("cite", { address: await settled(), figure }, { now: true });
}

on("click", "[data-copy]", telling((button) => copy(table(button), () => "The table is copied.")));
on("click", "[data-cite]", telling((button) => copy(citation(button), (text) => `Copied: ${text}`)));
on("click", "#copy-link", telling(() =>
  copy(settled().then(() => location.href), () => "The link is copied. It holds the whole game.")));
on("click", "[data-download]", telling(async (button) => {
  const { download, ending } = button.dataset;
  closeMenu();
  if (button.ariaDisabled === "true") return;
  const address = await settled();
  if (ending) toast("Recounting every deal for the report…", { stays: true });
  button.ariaDisabled = true;
  const asked = { address, ending, is_of_kept: $("of-kept").checked && $("kept").children.length > 0 };
  const file = await new Channel()
    .ask(download, asked, { read: save, now: true })
    .finally(() => (button.ariaDisabled = false));
  Object.assign(document.createElement("a"), file).click();
  setTimeout(() => URL.revokeObjectURL(file.href), 60_000);
  toast(`${file.download} is saved.`);
}));

function closeMenu() {
  $("downloads").open = false;
  $("downloads").querySelector("summary").focus();
}

on("keydown", "#downloads", (menu, { key }) => key === "Escape" && closeMenu());
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (!$("downloads").contains(target)) $("downloads").open = false;
  });
}
