// What leaves the page: copies, citations, links and files.

import { isCurrent, settled } from "./changes.js";
import { $, on, toast } from "./dom.js";
import { Channel, Refusal } from "./server.js";

async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // There is no clipboard over plain HTTP, unless the server is this very machine.
    const area = $("by-hand").querySelector("textarea");
    area.value = text;
    $("by-hand").showModal();
    area.select();
    if (!document.execCommand("copy")) return;
    $("by-hand").close();
  }
  toast(done);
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

on("click", "[data-copy]", (button) => {
  const isFresh = isCurrent() && !button.closest('[data-state="waiting"]');
  if (isFresh) copy(JSON.parse(button.dataset.copy), "The table is copied.");
  else toast("This table is not up to date yet, so nothing was taken. Try again when it is.");
});
on("click", "#copy-link", telling(async () => {
  await settled();
  await copy(location.href, "The link is copied. It holds the whole game.");
}));
on("click", "[data-cite]", telling(async ({ dataset }) => {
  const figure = $(dataset.cite).value;
  const sentence = await citing.ask("cite", { address: await settled(), figure });
  await copy(sentence, `Copied: ${sentence}`);
}));
on("click", "[data-download]", telling(async (button) => {
  const { download, ending } = button.dataset;
  closeMenu();
  if (button.ariaDisabled === "true") return;
  const address = await settled();
  if (ending) toast("Recounting every deal for the report…", { stays: true });
  button.ariaDisabled = true;
  const file = await new Channel()
    .ask(download, { address, ending }, { read: save })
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
