// The form and the game file: reading what was typed, and showing what the server made of it.

import { $, redraw, say, speak } from "./dom.js";
import { Lined } from "./lined.js";
import { isGone } from "./server.js";

const file = new Lined($("text-lines"));
let lostFocus = "";
let heldKeys = null; // that came while a button's work was under way, and had no field to go to

export function formNow() {
  return [...$("form").querySelectorAll(".part")].map((part) => ({
    kind: part.dataset.kind,
    pairs: [...part.querySelectorAll(".pair")].map((pair) => [
      pair.dataset.key ?? pair.querySelector(".key").value,
      pair.querySelector(".value").value,
      pair.querySelector(".condition")?.value ?? "",
    ]),
    name: part.querySelector(".name")?.value ?? "",
    stake: part.querySelector(".stake")?.value ?? "",
    forfeited: part.querySelector(".forfeited")?.checked ?? false,
  }));
}

export function lockEditors(locks) {
  // A control that is locked loses the focus, and gets it back when its editor is drawn anew.
  const focused = document.activeElement;
  for (const [editor, isLocked] of Object.entries(locks)) {
    const side = $(`${editor}-side`);
    if (isLocked && !side.disabled && side.contains(focused)) {
      lostFocus = focused.id;
      focused.blur(); // or else some browsers would swallow the keys
    }
    side.disabled = isLocked;
  }
}

export function showEditors(editors) {
  if (editors.form !== null) redraw($("form"), editors.form, { choices: false });
  if (editors.file !== null) file.text = editors.file;
  $("form").hidden = editors.locked === "form";
  $("form-locked").hidden = editors.locked !== "form";
  $("text").readOnly = editors.locked === "file";
  $("file-locked").hidden = editors.locked !== "file";
  for (const [list, names] of Object.entries(editors.names)) offer($(list), names);
  showErrors(editors);
  if (document.activeElement === document.body) $(lostFocus)?.focus({ preventScroll: true });
  lostFocus = "";
  $(editors.focus)?.focus();
  $(editors.focus)?.select?.();
}

export function holdKeys(earlier = []) {
  heldKeys ??= earlier;
}

export const keysHeld = () => heldKeys;

/** Type them into the field that the button made. */
export function releaseKeys() {
  const keys = heldKeys ?? [];
  heldKeys = null;
  for (const { key, text, shiftKey } of keys) {
    const field = document.activeElement;
    if (key === "Tab") {
      const all = [...$("form").querySelectorAll("input, select, button, summary, a")];
      const stops = all.filter((control) => control.checkVisibility());
      const next = stops[stops.indexOf(field) + (shiftKey ? -1 : 1)];
      next?.focus();
      next?.select?.();
    } else if (field.matches("#form input:not([type])")) {
      const { selectionStart: start, selectionEnd: end } = field;
      const from = key === "Backspace" && start === end && start ? start - 1 : start;
      field.setRangeText(key === "Backspace" ? "" : (text ?? key), from, end, "end");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}

function hold(event, held) {
  if (!heldKeys || document.activeElement !== document.body) return;
  heldKeys.push(held);
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("paste", (event) => hold(event, { text: event.clipboardData.getData("text") }), true);
addEventListener("keydown", (event) => {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const isShortcut = metaKey || (ctrlKey && !altKey); // Ctrl with Alt types a character
  const isWayOut = shiftKey && isGone(); // the wait may then be long
  const isText = key?.length === 1 || key === "Backspace" || (key === "Tab" && !isWayOut);
  if (isText && !isShortcut) hold(event, { key, shiftKey });
});

/** An open list would close if it were filled again with the same. */
function offer(list, names) {
  if ([...list.options].map((option) => option.value).join() === names.join()) return;
  list.replaceChildren(...names.map((name) => new Option(name)));
}

function showErrors({ errors, file_error: inFile }) {
  const messages = { ...errors, text: inFile?.message };
  for (const place of $("editor").querySelectorAll(".error-message")) {
    const id = place.id.replace(/-error$/, "");
    say(place, messages[id] ?? "");
    place.classList.toggle("pointing", place.textContent.includes("\n")); // at a word, with carets
    for (const field of [$(id), $(`${id}-key`)]) field?.setAttribute("aria-invalid", !place.hidden);
    if (!place.hidden) place.closest("details")?.setAttribute("open", "");
  }
  file.mark(inFile ? [inFile.line] : []);
  const first = Object.values(messages).find(Boolean);
  if (first) speak(first);
}
