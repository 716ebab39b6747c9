// The figures. Each view is fetched when what it rests on has changed, and is dimmed until then.

import { $, redraw, say, speak } from "./dom.js";
import { Channel, Refusal } from "./server.js";

class View {
  #channel = new Channel();
  #arrival;
  version = null; // that is shown, or is on its way

  /** `ids` are the elements that it fills, and `error` is where a refusal stands. */
  constructor(name, ids, error) {
    Object.assign(this, { name, parts: ids.map($), error: $(error) });
  }

  get unfolded() {
    return this.parts.flatMap((part) => [...part.querySelectorAll("[open]")].map(({ id }) => id));
  }

  expect(version) {
    if (version === this.version) return;
    this.#channel.drop();
    this.version = null;
    this.#mark("waiting");
  }

  show(address, version, { again = false } = {}) {
    if (again || version !== this.version) {
      this.version = version;
      this.#arrival = this.#fetch(address, version, again);
    }
    return this.#arrival;
  }

  async #fetch(address, version, isQuiet) {
    let [parts, message] = [{}, ""];
    try {
      if (version) parts = await this.#channel.ask(this.name, { address, unfolded: this.unfolded });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      message = error.message;
    }
    for (const part of this.parts) redraw(part, parts[part.id] ?? "");
    say(this.error, message);
    this.#mark("fresh");
    if (message || (parts.spoken && !isQuiet)) speak(message || parts.spoken);
    if (parts.title) document.title = parts.title;
  }

  #mark(state) {
    for (const part of this.parts) part.dataset.state = state;
  }
}

const ANSWER = ["summary", "findings", "bets", "play", "rules", "glance", "source-verdict"];
const answer = new View("answer", ANSWER, "failure");
const views = [
  answer,
  new View("hand", ["hand"], "hand-error"),
  new View("files", ["files"], "files-error"),
  new View("comparison", ["comparison"], "comparison-error"),
  new View("house_win", ["house-win"], "house-win-error"),
  new View("odds", ["odds"], "odds-error"),
];
let newest = null;

/** The page came with this version of the answer in it, or with one that a link must not show. */
export function cameWith(version) {
  answer.version = version;
  if (!version) for (const part of answer.parts) part.replaceChildren();
}

/** One after another, so that they share a worker and what it has counted. */
export async function showViews({ address, versions, lists = {} }) {
  for (const [name, html] of Object.entries(lists)) redraw($(name), html);
  if (lists.approved?.trim()) $("standards").open = true;
  $("batch").hidden = !versions.files;
  const turn = (newest = { address, versions });
  for (const view of views) view.expect(versions[view.name]);
  for (const view of views.filter(({ name }) => name in versions)) {
    if (turn === newest) await view.show(address, versions[view.name]);
  }
}

// A fold comes empty while it is shut.
$("desk").addEventListener(
  "toggle",
  ({ target }) => {
    if (!newest?.versions.answer || !target.matches(".figures [open]") || target.childElementCount > 1) return;
    answer.show(newest.address, newest.versions.answer, { again: true });
    showViews(newest);
  },
  { capture: true },
);

new IntersectionObserver(
  (seen) => $("glance").classList.toggle("needed", !seen.at(-1).isIntersecting),
  { threshold: 0.5 },
).observe($("summary"));
