// What each control does. No figure is computed, rounded or worded in any of these scripts.

import { change, dropSource, follow, onReading, opening, show } from "./changes.js";
import { $, goTo, on } from "./dom.js";
import { formNow } from "./editors.js";
import "./files.js";
import "./sharing.js";
import { tellOfReadings } from "./source.js";
import { stashed } from "./steps.js";
import { cameWith } from "./views.js";

// The first click may put another row's button under the pointer, so a second one is not meant.
// Nor is a key that is held down.
function refuseRepeat(event) {
  const isRepeat = event.type === "click" ? event.detail > 1 : event.repeat && event.key === "Enter";
  if (!isRepeat || !event.target.closest?.("button")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
for (const type of ["click", "keydown"]) addEventListener(type, refuseRepeat, true);

const press = (button, rest) => change({ do: "form", form: formNow(), button, ...rest });

on("input", "#form .part :is(input, select)", (field) =>
  change({ do: "form", form: formNow() }, field.matches("select") ? null : field.id));
on("submit", "#form", (form, event) => event.preventDefault());
on("click", "[data-button]", ({ dataset: { button, part, place } }) =>
  press(button, { part, place, kind: $("table-to-add").value }));
// A row that names one of its table's own lines goes to the place where that line is tried.
on("focusout", ".paytable .key", (field) => {
  const [table, row] = [field.closest(".paytable"), field.closest(".pair")];
  const line = field.value.trim().toLowerCase().replace(/[\s_-]+/g, "_");
  const isOwn = line && table.dataset.lines.split(" ").includes(line);
  const isFree = !table.querySelector(`[data-key="${CSS.escape(line)}"] :not(:placeholder-shown).value`);
  if (isOwn && isFree && !row.querySelector(".condition").value && !$("form-side").disabled) {
    press("order", { part: table.dataset.nth, place: [...table.querySelectorAll(".pair")].indexOf(row) });
  }
});
on("input", "#text", ({ value, id }) => change({ do: "file", text: value }, id));
on("input", "[data-asks]", (field) => {
  const fields = [...document.querySelectorAll("[data-asks]")];
  const questions = Object.fromEntries(fields.map(({ dataset, value }) => [dataset.asks, value]));
  change({ do: "ask", questions }, field.matches("select") ? null : field.id);
});
on("change", "#entry", ({ value }) => {
  dropSource();
  change({ do: "open", entry: value });
});
on("click", "#keep-entry", () => change({ do: "keep", entry: $("entry-to-keep").value }));
on("click", "[data-change]", ({ dataset }) => {
  const one = JSON.parse(dataset.change);
  if (["recall", "leave_source"].includes(one.do)) dropSource();
  change(one);
});
on("click", "[data-then]", ({ dataset }) => goTo($(dataset.then)));
addEventListener("popstate", () => follow(history.state));
tellOfReadings(onReading);

const isLink = ![opening.address, ""].includes(location.hash.slice(1));
const kept = stashed() ?? history.state;
cameWith(isLink ? null : opening.versions.answer);
if (isLink || kept) follow(kept);
else show(opening);
