// The bar under the arena: rounds, the game's marks, and a slider over them.

import { h } from "./dom.js";

const [LESSER, GREATEST] = ["#6b7f9e", "#f5a623"];

export class Timeline {
  #drawn = "";

  constructor(reel, seek) {
    this.reel = reel;
    this.canvas = h("canvas");
    this.slider = h("input", {
      type: "range",
      min: 0,
      value: 0,
      "aria-label": "Timeline",
      oninput: () => seek(this.slider.valueAsNumber),
    });
    this.element = h(".timeline", this.canvas, this.slider);
    new ResizeObserver(([{ contentRect }]) => {
      this.canvas.width = contentRect.width * devicePixelRatio;
      this.canvas.height = contentRect.height * devicePixelRatio;
      this.#draw();
    }).observe(this.canvas);
  }

  /** The game's last mark is its greatest, such as a death or a goal. */
  static legend(marks) {
    return marks.map((mark, bit) =>
      h("span.legend", { "--color": bit === marks.length - 1 ? GREATEST : LESSER }, mark),
    );
  }

  show(row) {
    const state = [this.reel.length, this.reel.marks.length, this.reel.roundStarts.length].join();
    if (state !== this.#drawn) {
      this.#drawn = state;
      this.slider.max = Math.max(this.reel.length - 1, 0);
      this.#draw();
    }
    if (this.slider.valueAsNumber !== row) this.slider.value = row;
  }

  #draw() {
    const { reel, canvas } = this;
    const { width, height } = canvas;
    const context = canvas.getContext("2d");
    const unit = devicePixelRatio;
    const at = (row) => Math.round(2 * unit + (row / Math.max(reel.length - 1, 1)) * (width - 4 * unit));
    context.clearRect(0, 0, width, height);
    context.font = `${10 * unit}px system-ui, sans-serif`;
    reel.roundStarts.forEach((start, round) => {
      const [left, right] = [at(start), at(reel.roundStarts[round + 1] ?? reel.length)];
      context.fillStyle = round % 2 ? "#222c3c" : "#19212e";
      context.fillRect(left, 0, right - left, height);
      context.fillStyle = "#94a1b5";
      if (right - left > 26 * unit) context.fillText(round + 1, left + 6 * unit, 12 * unit);
    });
    const greatest = 1 << (reel.film.marks.length - 1);
    const columns = (test) => new Set(reel.marks.filter(([, bits]) => test(bits)).map(([row]) => at(row)));
    context.fillStyle = LESSER;
    for (const x of columns((bits) => bits & ~greatest))
      context.fillRect(x, 0.65 * height, unit, 0.35 * height);
    context.fillStyle = GREATEST;
    for (const x of columns((bits) => bits & greatest))
      context.fillRect(x - unit, 0.3 * height, 2 * unit, 0.7 * height);
  }
}
