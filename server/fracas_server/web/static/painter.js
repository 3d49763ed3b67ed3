// Paints a frame on a canvas, as a game's drawing says. `replays/painter.py` does so for GIFs.

const TAU = 2 * Math.PI;
const RADIANS = Math.PI / 180;
const LABEL_CHARACTERS = 16;
const SMALLEST_TEXT = 10; // CSS pixels.
// In a crowd, or on a small screen, names would hide one another. Then labels are only numbers.
const MOST_NAMES = 12;
const PIXELS_A_NAME = 16_000;
const SHADES = new Map([
  ["player", [0, 0]],
  ["light", [255, 0.55]],
  ["dark", [0, 0.5]],
]);
const NOTHING = Object.create(null);

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const colorOf = (footage, player) =>
  footage.colors[player % footage.colors.length] ?? footage.colors[0];

function shaded(color, [towards, amount]) {
  const channels = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  const mixed = channels.map((channel) => Math.round(channel + (towards - channel) * amount));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

function shortened(name) {
  const characters = [...name];
  return characters.length <= LABEL_CHARACTERS
    ? name
    : `${characters.slice(0, LABEL_CHARACTERS - 1).join("")}…`;
}

export class Painter {
  #own = NOTHING;
  #status = NOTHING;
  #age = 0;
  #crowded = false;
  #chosen = null;
  #kept = new Map();

  constructor(canvas, footage) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
    this.footage = footage;
    this.drawing = footage.film.drawing;
    this.constants = Object.assign(Object.create(null), footage.rules, { share: 1 / footage.players.length });
    this.inks = new Map(
      [...SHADES].map(([paint, shade]) => [paint, footage.colors.map((one) => shaded(one, shade))]),
    );
    this.labels = footage.players.map((name, index) => `${index + 1} ${shortened(name)}`);
    this.memory = Math.max(0, ...this.drawing.layers.map((layer) => layer.lasts));
    const [x, y, width, height, margin, grid] = ["x", "y", "width", "height", "margin", "grid"].map((name) =>
      this.number(this.drawing[name]),
    );
    this.field = { x, y, width, height, grid };
    this.width = Math.max(width + 2 * margin, 1e-3);
    this.height = Math.max(height + 2 * margin, 1e-3);
    this.left = x - margin;
    this.top = this.drawing.y_up ? y + height + margin : y - margin;
  }

  /** Makes the canvas as large as fits in that many CSS pixels. */
  fit(width, height) {
    const scale = Math.min(width / this.width, height / this.height);
    this.scale = scale * devicePixelRatio;
    this.canvas.width = Math.max(Math.round(this.width * this.scale), 1);
    this.canvas.height = Math.max(Math.round(this.height * this.scale), 1);
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
    this.canvas.style.height = `${this.canvas.height / devicePixelRatio}px`;
    this.mostNames = Math.min((this.width * this.height * scale ** 2) / PIXELS_A_NAME, MOST_NAMES);
    this.#kept.clear();
  }

  /**
   * `frames` has the frame to show, and then the earlier ones of its round. It is shown `fraction` of the way to
   * `next`, with effects that have aged a further `overtime` ticks.
   */
  paint({ frames, next, fraction, overtime, chosen, shapes }) {
    const [frame] = frames;
    const statuses = new Map(frame.of("status").map((status) => [status.player, status]));
    const moving = new Map();
    this.#chosen = chosen;
    this.#paintGround();
    const paintLayer = (layer, own) => {
      this.#own = own;
      this.#status = statuses.get(own.player) ?? NOTHING;
      for (const part of layer.parts) this.#paintPart(part);
    };
    for (const layer of this.drawing.layers) {
      this.#age = 0;
      this.#crowded = frame.of(layer.figure).length > this.mostNames;
      if (layer.figure === null) {
        paintLayer(layer, NOTHING);
      } else if (!layer.lasts) {
        if (!moving.has(layer.figure)) moving.set(layer.figure, frame.towards(next, fraction, layer.figure));
        for (const own of moving.get(layer.figure)) paintLayer(layer, own);
      } else {
        for (let ticks = Math.min(frames.length, layer.lasts) - 1; ticks >= 0; ticks--) {
          this.#age = (ticks + fraction + overtime) / layer.lasts;
          if (this.#age < 1) for (const own of frames[ticks].of(layer.figure)) paintLayer(layer, own);
        }
      }
    }
    this.#own = this.#status = NOTHING;
    for (const shape of shapes) this.#paintShape(shape);
  }

  number(number) {
    if (typeof number === "string") {
      if (number === "age") return this.#age;
      if (number === "chosen") return Number(this.#own.player === this.#chosen);
      return this.#own[number] ?? this.#status[number] ?? this.constants[number] ?? 0;
    }
    if (!Array.isArray(number)) return clamp(number ?? 0, -1e5, 1e5);
    let sum = number[0] ?? 0;
    for (const [name, weight] of number[1]) sum += weight * this.number(name);
    return clamp(sum || 0, -1e5, 1e5);
  }

  #pixels(number) {
    return this.number(number) * this.scale;
  }

  #x(x) {
    return (x - this.left) * this.scale;
  }

  #y(y) {
    return (this.drawing.y_up ? this.top - y : y - this.top) * this.scale;
  }

  #ink(paint) {
    const shades = this.inks.get(paint);
    return shades ? (shades[(this.#own.player ?? 0) % shades.length] ?? shades[0]) : paint;
  }

  #keep(key, make) {
    if (this.#kept.size > 1000) this.#kept.clear();
    if (!this.#kept.has(key)) this.#kept.set(key, make());
    return this.#kept.get(key);
  }

  #paintGround() {
    const { context, canvas } = this;
    const { x, y, width, height, grid } = this.field;
    context.resetTransform();
    context.globalAlpha = 1;
    context.fillStyle = this.#ink(this.drawing.ground);
    context.fillRect(0, 0, canvas.width, canvas.height);
    if (grid <= 0 || Math.max(width, height) / grid > 200) return;
    const [left, top, thin] = [
      this.#x(x),
      Math.min(this.#y(y), this.#y(y + height)),
      Math.ceil(devicePixelRatio),
    ];
    context.fillStyle = "#ffffff0d";
    for (let at = grid; at < width; at += grid)
      context.fillRect(this.#x(x + at) | 0, top, thin, height * this.scale);
    for (let at = grid; at < height; at += grid)
      context.fillRect(left, this.#y(y + at) | 0, width * this.scale, thin);
  }

  #paintPart(part) {
    const opacity = Math.min(this.number(part.opacity), 1);
    if (opacity <= 0) return;
    const { context, drawing } = this;
    const sign = drawing.clockwise ? 1 : -1;
    const facing = part.angle === null ? 0 : (drawing.zero_angle + sign * this.number(part.angle)) * RADIANS;
    const [cos, sin, ahead, aside] = [
      Math.cos(facing),
      Math.sin(facing),
      this.#pixels(part.ahead),
      this.#pixels(part.aside),
    ];
    const [fromX, fromY] = [this.#x(this.number(part.x)), this.#y(this.number(part.y))];
    const [x, y] = [fromX + ahead * cos - aside * sin, fromY + ahead * sin + aside * cos];
    context.globalAlpha = opacity;
    context.setTransform(cos, sin, -sin, cos, x, y);
    if (part.fill) context.fillStyle = this.#ink(part.fill);
    if (part.stroke) {
      context.strokeStyle = this.#ink(part.stroke);
      context.lineWidth = Math.max(this.#pixels(part.thickness), 0.5);
    }
    context.beginPath();
    switch (part.kind) {
      case "rectangle": {
        const [length, breadth] = [this.#pixels(part.length), this.#pixels(part.breadth)];
        if (part.fill) context.fillRect(-length / 2, -breadth / 2, length, breadth);
        if (part.stroke) context.strokeRect(-length / 2, -breadth / 2, length, breadth);
        return;
      }
      case "circle":
        context.arc(0, 0, Math.max(this.#pixels(part.radius), 0), 0, TAU);
        break;
      case "line":
        context.resetTransform();
        context.moveTo(fromX, fromY);
        context.lineTo(this.#x(this.number(part.x2)), this.#y(this.number(part.y2)));
        break;
      case "sector":
        this.#traceSector(part, sign * clamp(this.number(part.sweep), -360, 360) * RADIANS);
        break;
      case "bar":
        return part.fill && this.#paintBar(part, opacity);
      case "text":
        return (
          part.fill &&
          this.#paintText(this.#filledIn(part.text), x, y, this.#pixels(part.size), this.#ink(part.fill))
        );
    }
    if (part.fill) context.fill();
    if (part.stroke) context.stroke();
  }

  #traceSector(part, sweep) {
    const { context } = this;
    const [inner, outer] = [part.inner_radius, part.radius].map((radius) =>
      Math.max(this.#pixels(radius), 0),
    );
    if (!sweep) return;
    context.arc(0, 0, outer, 0, sweep, sweep < 0);
    context.arc(0, 0, inner, sweep, 0, sweep > 0);
    context.closePath();
    if (part.fades && part.fill) {
      const ink = this.#ink(part.fill);
      context.fillStyle = this.#keep(`fade ${ink} ${inner} ${outer}`, () => {
        const fade = context.createRadialGradient(0, 0, inner, 0, 0, outer);
        fade.addColorStop(0, ink);
        fade.addColorStop(1, `${ink}00`);
        return fade;
      });
    }
  }

  #paintBar(part, opacity) {
    const { context } = this;
    const [length, breadth] = [this.#pixels(part.length), this.#pixels(part.breadth)];
    context.fillRect(-length / 2, -breadth / 2, length * clamp(this.number(part.level), 0, 1), breadth);
    context.globalAlpha = opacity / 4;
    context.fillRect(-length / 2, -breadth / 2, length, breadth);
  }

  #filledIn(template) {
    return template.replace(/\{(\w+)\}/g, (_, name) => {
      const value = Math.round(this.number(name));
      if (name !== "player") return value;
      return this.#crowded ? value + 1 : (this.labels[value] ?? "");
    });
  }

  /** Each text is drawn once, outlined, and then copied. That keeps a crowd's labels cheap. */
  #paintText(text, x, y, size, ink) {
    const height = Math.round(clamp(size, SMALLEST_TEXT * devicePixelRatio, 100 * devicePixelRatio));
    const picture = this.#keep(`text ${ink} ${height} ${text}`, () => {
      const font = (this.context.font = `600 ${height}px system-ui, sans-serif`);
      const canvas = document.createElement("canvas");
      canvas.width = Math.min(
        Math.ceil(this.context.measureText(text).width + height / 2),
        this.canvas.width,
      );
      canvas.height = Math.ceil(height * 1.5);
      const context = canvas.getContext("2d");
      Object.assign(context, { font, fillStyle: ink, strokeStyle: "#080b10", lineWidth: height / 5 });
      Object.assign(context, { textBaseline: "middle", lineJoin: "round" });
      context.strokeText(text, height / 4, canvas.height / 2);
      context.fillText(text, height / 4, canvas.height / 2);
      return canvas;
    });
    const left = clamp(x - picture.width / 2, 0, this.canvas.width - picture.width);
    const top = clamp(y - picture.height / 2, 0, this.canvas.height - picture.height);
    this.context.resetTransform();
    this.context.drawImage(picture, Math.round(left), Math.round(top));
  }

  /** Something that the chosen bot drew. */
  #paintShape(shape) {
    const { context } = this;
    const ink = shape.color ?? colorOf(this.footage, this.#chosen);
    context.resetTransform();
    Object.assign(context, { globalAlpha: 1, strokeStyle: ink, lineWidth: 1.5 * devicePixelRatio });
    context.beginPath();
    if (shape.kind === "line") {
      context.moveTo(this.#x(shape.x1), this.#y(shape.y1));
      context.lineTo(this.#x(shape.x2), this.#y(shape.y2));
    } else if (shape.kind === "circle") {
      context.arc(this.#x(shape.x), this.#y(shape.y), Math.abs(shape.radius) * this.scale, 0, TAU);
    } else {
      this.#paintText(shape.text, this.#x(shape.x), this.#y(shape.y), 13 * devicePixelRatio, ink);
    }
    context.stroke();
  }
}
