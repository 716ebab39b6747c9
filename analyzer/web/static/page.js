// What each control does. No figure is computed, rounded or worded in any of these scripts.

import { change, dropSource, follow, onReading, opening, show } from "./changes.js";
import { $, on } from "./dom.js";
import { formNow } from "./editors.js";
import "./sharing.js";
import { tellOfReadings } from "./source.js";
import { cameWith } from "./views.js";

on("input", "#form .part :is(input, select)", (field) =>
  change({ do: "form", form: formNow() }, field.matches("select") ? null : field.id));
on("submit", "#form", (form, event) => event.preventDefault());
on("click", "[data-button]", ({ dataset: { button, part, place } }) =>
  change({ do: "form", form: formNow(), button, part, place, kind: $("table-to-add").value }));
on("input", "#text", ({ value, id }) => change({ do: "file", text: value }, id));
on("input", "#asking input", ({ id }) =>
  change({ do: "hand", hand: $("cards").value, seen: $("seen").value }, id));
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
// A link to a part of the page would take the place of the game in the address.
on("click", "[data-then]", ({ dataset }) => {
  $(dataset.then).focus({ preventScroll: true });
  $(dataset.then).scrollIntoView({ block: dataset.then === "cards" ? "center" : "start" });
});
addEventListener("popstate", follow);
tellOfReadings(onReading);

const isLink = ![opening.address, ""].includes(location.hash.slice(1));
cameWith(isLink ? null : opening.versions.answer);
if (isLink || history.state) follow();
else show(opening);
