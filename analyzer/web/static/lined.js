// A text box with numbered lines, some of them marked. A list behind it mirrors its text.

const MOST_LINES = 3000; // a longer mirror would slow the typing

export class Lined {
  #box;
  #mirror;
  #marks = [];

  constructor(box) {
    this.#box = box;
    this.#mirror = box.querySelector("ol");
    this.area = box.querySelector("textarea");
    this.area.addEventListener("input", () => this.#draw());
    this.#draw();
  }

  set text(text) {
    if (this.area.value !== text) this.area.value = text;
    this.#draw();
  }

  mark(lines) {
    this.#marks = lines;
    this.#draw();
  }

  select(line) {
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    this.area.focus();
    this.#mirror.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const lines = this.area.value.split("\n");
    const isLong = this.#box.classList.toggle("long", lines.length > MOST_LINES);
    const items = (isLong ? [] : lines).map((text, place) => {
      const item = Object.assign(document.createElement("li"), { textContent: text });
      item.classList.toggle("marked", this.#marks.includes(place + 1));
      return item;
    });
    this.#mirror.replaceChildren(...items);
  }
}
