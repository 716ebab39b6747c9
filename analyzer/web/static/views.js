// The figures. Each view is fetched when what it rests on has changed, and is dimmed until then.

import { $, redraw, say, speak } from "./dom.js";
import { Channel, Refusal } from "./server.js";

class View {
  #channel = new Channel();
  #asked = null; // the version that is shown, or is on its way
  #arrival;

  /** `ids` are the elements that it fills, and `error` is where a refusal stands. */
  constructor(name, ids, error, isWanted = () => true) {
    Object.assign(this, { name, parts: ids.map($), error: $(error), isWanted });
  }

  /** The page came with this version in it. */
  has(version) {
    this.#asked = version;
  }

  expect(version) {
    if (version === this.#asked) return;
    this.#channel.drop();
    this.#asked = null;
    this.#mark("waiting");
  }

  show(address, version) {
    if (version !== this.#asked && this.isWanted()) {
      this.#asked = version;
      this.#arrival = this.#fetch(address, version);
    }
    return this.#arrival;
  }

  async #fetch(address, version) {
    let [parts, message] = [{}, ""];
    try {
      if (version) parts = await this.#channel.ask("look", { address, view: this.name });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      message = error.message;
    }
    for (const part of this.parts) redraw(part, parts[part.id] ?? "");
    say(this.error, message);
    this.#mark("fresh");
    if (message || parts.spoken) speak(message || parts.spoken);
    if (parts.title) document.title = parts.title;
  }

  #mark(state) {
    for (const part of this.parts) part.dataset.state = state;
  }
}

const answer = new View("answer", ["summary", "findings", "bets", "play", "rules", "glance"], "failure");
const views = [
  answer,
  new View("hand", ["hand"], "hand-error"),
  new View("comparison", ["comparison"], "comparison-error"),
  new View("costs", ["costs"], "costs-error", () => $("costs-fold").open),
];
let newest = null;

export function cameWith(versions) {
  answer.has(versions.answer);
}

/** One after another, so that they share a worker and what it has counted. */
export async function showViews(now = newest) {
  newest = now;
  for (const view of views) view.expect(now?.versions[view.name]);
  for (const view of views) {
    if (now && now === newest) await view.show(now.address, now.versions[view.name]);
  }
}

$("costs-fold").addEventListener("toggle", () => showViews());
new IntersectionObserver(
  (seen) => $("glance").classList.toggle("needed", !seen.at(-1).isIntersecting),
  { threshold: 0.5 },
).observe($("summary"));
