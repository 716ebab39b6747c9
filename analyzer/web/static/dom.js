// Small helpers for the document.

export const $ = (id) => document.getElementById(id);

/** Call `handler` with the nearest element that matches, for events anywhere in the page. */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handler(target, event);
  });
}

/** Show a message, or hide its place if there is none. */
export function say(element, message) {
  if (element.textContent !== message) element.textContent = message;
  element.hidden = !message;
}

/** Put in HTML from the server. What was unfolded, chosen or focused stays so. */
export function redraw(element, html, { choices = true } = {}) {
  const open = [...element.querySelectorAll("details[id][open]")];
  const chosen = choices ? [...element.querySelectorAll("select[id]")] : [];
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.innerHTML = html;
  for (const { id } of open) $(id)?.setAttribute("open", "");
  for (const { id, value } of chosen) {
    if ([...($(id)?.options ?? [])].some((option) => option.value === value)) $(id).value = value;
  }
  if (focused) ($(focused.id) ?? element.closest("[tabindex]"))?.focus({ preventScroll: true });
}

/** A link to a part of the page would take the place of the game in the address. */
export function goTo(element) {
  element.hidden = false; // it may be about to be filled
  if (element.matches("details")) element.open = true;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: element.matches("input, details") ? "center" : "start" });
}

/** Tell a screen reader. */
export function speak(message) {
  $("spoken").textContent = message;
}

let fading;

/** Tell everyone, for a while or until the next. */
export function toast(message, { stays = false } = {}) {
  clearTimeout(fading);
  $("toast").textContent = message;
  if (!stays) fading = setTimeout(() => ($("toast").textContent = ""), 3000 + 40 * message.length);
}
