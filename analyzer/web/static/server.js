// Asking the server. Only the newest question on a channel is ever answered.

import { $ } from "./dom.js";

const RETRY = 2000; // milliseconds
const AWAY = [502, 503]; // as a proxy says it, or a server that is full

/** The server's own word on why it will not answer. */
export class Refusal extends Error {}

export const GONE = "The server does not answer, so nothing was done. Try again when it is back.";
export const isGone = () => !$("gone").hidden;

export class Channel {
  #newest = new AbortController();

  /** The question in hand is dropped, and whoever awaits it waits for ever. */
  drop() {
    this.#newest.abort();
    this.#newest = new AbortController();
  }

  /**
   * Post JSON or a file, after a `delay` in which a newer question may take its place. It is asked
   * until the server answers, unless it is wanted only `now`.
   */
  async ask(path, body, { delay = 0, now = false, read = (response) => response.json() } = {}) {
    this.drop();
    const { signal } = this.#newest;
    for (let wait = delay; ; wait = RETRY) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      const outcome = await attempt(path, body, read, signal).catch(() => null);
      if (signal.aborted) return new Promise(() => {});
      if (outcome || !now) $("gone").hidden = outcome !== null; // only one who asks again can hide it
      if (!outcome) dispatchEvent(new Event("gone"));
      if (!outcome && now) throw new Refusal(GONE);
      if (outcome instanceof Refusal) throw outcome;
      if (outcome) return outcome.reply;
    }
  }
}

async function attempt(path, body, read, signal) {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
    signal,
  });
  if (response.ok) return { reply: await read(response) };
  if (AWAY.includes(response.status)) return null;
  if ([400, 500].includes(response.status)) return new Refusal(await response.text());
  if (response.status === 413) return new Refusal("This is too large to send. Shorten it.");
  return new Refusal(`The server could not answer this (status ${response.status}).`);
}
