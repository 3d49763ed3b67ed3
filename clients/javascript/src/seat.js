const LOG_CHARACTERS = 8192;
const LABEL_CHARACTERS = 200;
const MOST_SHAPES = 256;
const SHAPE_BYTES = 60_000; // The server hangs up on a message of 64 KiB.

/** Never between the halves of a character, which the server would refuse. */
function cut(text, characters) {
  return text.length > characters ? [...text.slice(0, 2 * characters)].slice(0, characters).join("") : text;
}

export class Seat {
  round = 0;
  tick = 0;
  #text = "";
  #shapes = [];
  #shapeBytes = 0;

  constructor(start, options) {
    this.start = start;
    this.rules = start.rules;
    this.options = options;
  }

  log(text) {
    if (this.start.notes && this.#text.length < 2 * LOG_CHARACTERS) this.#text += `${text}\n`;
  }

  line(x1, y1, x2, y2, color) {
    this.#draw({ kind: "line", x1, y1, x2, y2, color });
  }

  circle(x, y, radius, color) {
    this.#draw({ kind: "circle", x, y, radius, color });
  }

  label(x, y, text, color) {
    this.#draw({ kind: "label", x, y, text: cut(String(text), LABEL_CHARACTERS), color });
  }

  #draw(shape) {
    if (!this.start.notes || this.#shapes.length === MOST_SHAPES || this.#shapeBytes > SHAPE_BYTES) return;
    this.#shapeBytes += Buffer.byteLength(JSON.stringify(shape));
    if (this.#shapeBytes <= SHAPE_BYTES) this.#shapes.push(shape);
  }

  /** The lines for what has gathered. */
  takeNotes() {
    if (!this.#text && !this.#shapeBytes) return "";
    const line = (type, rest) => `${JSON.stringify({ type, seat: this.start.seat, tick: this.tick, ...rest })}\n`;
    const log = this.#text ? line("log", { text: cut(this.#text, LOG_CHARACTERS) }) : "";
    const draw = this.#shapes.length ? line("draw", { shapes: this.#shapes }) : "";
    this.#text = "";
    this.#shapes = [];
    this.#shapeBytes = 0;
    return log + draw;
  }
}
