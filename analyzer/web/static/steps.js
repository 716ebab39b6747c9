// Each change is a step in the tab's history, so that Back undoes it.

const ONE_STEP = 700; // milliseconds; keys in one field that come closer are undone together

let last = { field: null, time: 0 };

/** A step is taken before the server answers, so Back never skips the state that it left. */
export function beginStep(field, { isMending = false } = {}) {
  const goesOn = field && field === last.field && (isMending || Date.now() - last.time < ONE_STEP);
  if (!goesOn) history.pushState(history.state, "");
  last = { field, time: Date.now() };
}

export function remember(address, state) {
  history.replaceState(state, "", `#${address}`);
}

addEventListener("popstate", () => (last = { field: null, time: 0 }));
