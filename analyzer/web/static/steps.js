// Each change is a step in the tab's history, so that Back undoes it.

let typingIn = null; // all that is typed there is one step, until the field is left

/** A step is taken before the server answers, so Back never skips the state that it left. */
export function beginStep(field = null, { isUnfinished = false } = {}) {
  const goesOn = field && (field === typingIn || isUnfinished);
  if (!goesOn) history.pushState(history.state, "");
  typingIn = field;
}

export function remember(address, state) {
  history.replaceState(state, "", `#${address}`);
}

/** The address cannot hold what the server has not answered, so the tab holds it for a reload. */
export function stash(unanswered) {
  try {
    sessionStorage.setItem("unanswered", JSON.stringify({ ...unanswered, hash: location.hash }));
  } catch {
    // The browser's storage is full or switched off. Only a reload needs it.
  }
}

export function stashed() {
  try {
    const unanswered = JSON.parse(sessionStorage.getItem("unanswered"));
    return unanswered?.hash === location.hash ? unanswered : null;
  } catch {
    return null;
  }
}

export const isAllSelected = ({ selectionStart, selectionEnd, value }) =>
  Boolean(value) && selectionEnd - selectionStart === value.length;

const endStep = () => (typingIn = null);
addEventListener("popstate", endStep);
addEventListener("focusout", () => document.hasFocus() && endStep()); // not for another window
addEventListener("beforeinput", ({ target }) => isAllSelected(target) && endStep());
