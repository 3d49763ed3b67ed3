// A match's frames, fetched as they are wanted or fed live, and the outline of its timeline.

import { request, sleep, whenVisible } from "./api.js";

const [ROUND, TICK, MARKS, FIRST_FIGURE] = [0, 1, 2, 3];
const HEAD_WORDS = 4;
const WINDOW_ROWS = 512;
const ROUND_STARTS = -1;
const WORDS_KEPT = 8_000_000;
const FRAMES_KEPT = 512;

class Frame {
  #figures = new Map();

  constructor(words, film) {
    this.film = film;
    this.round = words[ROUND];
    this.tick = words[TICK];
    for (
      let at = FIRST_FIGURE, figure;
      (figure = film.figures[words[at] - 1]);
      at += 1 + figure.columns.length
    ) {
      const own = Object.create(null);
      figure.columns.forEach((column, index) => (own[column] = (words[at + 1 + index] ?? 0) / film.scale));
      if (!this.#figures.has(figure.name)) this.#figures.set(figure.name, []);
      this.#figures.get(figure.name).push(own);
    }
  }

  of(name) {
    return this.#figures.get(name) ?? [];
  }

  /** The figures of that name, `fraction` of the way to where `next` has them. */
  towards(next, fraction, name) {
    const figure = this.film.figures.find((one) => one.name === name);
    if (!next || !fraction || !figure?.key) return this.of(name);
    const { glides, turns } = this.film.drawing;
    const keyColumns = figure.columns.slice(0, figure.key);
    const keyOf = (own) => keyColumns.map((column) => own[column]).join();
    const later = new Map(next.of(name).map((own) => [keyOf(own), own]));
    return this.of(name).map((own) => {
      const to = later.get(keyOf(own)) ?? own;
      const between = Object.create(null);
      for (const column of figure.columns) {
        const change = to[column] - own[column];
        const step = turns.includes(column)
          ? change - 360 * Math.round(change / 360)
          : glides.includes(column) * change;
        between[column] = own[column] + step * fraction;
      }
      return between;
    });
  }
}

export class Reel {
  #rows = new Map();
  #frames = new Map();
  #words = 0;
  #fetching = false;
  #outlining = null;
  #failures = 0;
  #outlined = 0;
  #around = 0;
  roundStarts = [];
  marks = []; // Each is [row, bits], in order.

  /** `changed` is called when anything has arrived, and `failed` with an error, or null once all is well again. */
  constructor(path, footage, signal, changed, failed) {
    Object.assign(this, { path, film: footage.film, length: footage.rows, signal, changed, failed });
  }

  get isOutlined() {
    return this.#outlined >= this.length;
  }

  frame(row) {
    if (!this.#frames.has(row) && this.#rows.has(row)) {
      if (this.#frames.size >= FRAMES_KEPT) this.#frames.delete(this.#frames.keys().next().value);
      this.#frames.set(row, new Frame(this.#rows.get(row), this.film));
    }
    return this.#frames.get(row);
  }

  /** Fetches the first that is missing of these rows, and some after it. */
  async want(first, last) {
    let row = (this.#around = Math.max(first, 0));
    while (this.#rows.has(row)) row++;
    if (this.#fetching || row > Math.min(last, this.length - 1)) return;
    this.#fetching = true;
    await this.#attempt(async () =>
      this.#take(await this.#integers(`frames?start=${row}&count=${WINDOW_ROWS}`)),
    );
    this.#fetching = false;
    this.changed();
  }

  /** Resolves once the outline covers every row. */
  outline() {
    if (!this.isOutlined) this.#outlining ??= this.#fetchOutline().finally(() => (this.#outlining = null));
    return this.#outlining ?? Promise.resolve();
  }

  async #fetchOutline() {
    while (!this.isOutlined && !this.signal.aborted) {
      await this.#attempt(async () => {
        const words = await this.#integers(`outline?start=${this.#outlined}`);
        for (let at = 1; at < words.length; at += 2) this.#note(words[at], words[at + 1]);
        this.#outlined = words[0];
      });
      this.changed();
    }
  }

  /** Takes the live feed. It lets go while the page is hidden, since a browser has few connections for a site. */
  async follow() {
    await whenVisible();
    const hidden = new AbortController();
    const signal = AbortSignal.any([this.signal, hidden.signal]);
    document.addEventListener("visibilitychange", () => hidden.abort(), { once: true, signal });
    try {
      const reader = (await request(`${this.path}/feed`, { signal })).body.getReader();
      let unread = new Uint8Array();
      for (let piece; !(piece = await reader.read()).done;) {
        const longer = new Uint8Array(unread.length + piece.value.length);
        longer.set(unread);
        longer.set(piece.value, unread.length);
        unread = this.#takeWhole(longer);
        this.outline();
        this.changed();
      }
    } finally {
      hidden.abort();
    }
  }

  #takeWhole(bytes) {
    while (bytes.length >= 4 * HEAD_WORDS) {
      const [, , count, width] = new Int32Array(bytes.slice(0, 4 * HEAD_WORDS).buffer);
      const size = 4 * (HEAD_WORDS + count * width);
      if (bytes.length < size) break;
      this.#take(new Int32Array(bytes.slice(0, size).buffer));
      bytes = bytes.subarray(size);
    }
    return bytes;
  }

  #take(window) {
    const [length, start, count, width] = window;
    this.length = Math.max(this.length, length);
    if (this.#words > WORDS_KEPT) this.#forgetFarRows();
    this.#words += window.length;
    for (let row = start; row < start + count; row++) {
      const words = window.subarray(HEAD_WORDS + (row - start) * width).subarray(0, width);
      this.#rows.set(row, words);
      if (row === this.#outlined && !this.#outlining) {
        if (words[ROUND] >= this.roundStarts.length) this.#note(row, ROUND_STARTS);
        if (words[MARKS] > 0) this.#note(row, words[MARKS]);
        this.#outlined++;
      }
    }
  }

  #forgetFarRows() {
    for (const row of this.#rows.keys())
      if (Math.abs(row - this.#around) > WINDOW_ROWS) this.#rows.delete(row);
    this.#words = 0;
  }

  #note(row, marks) {
    if (marks === ROUND_STARTS) this.roundStarts.push(row);
    else this.marks.push([row, marks]);
  }

  async #integers(path) {
    return new Int32Array(
      await (await request(`${this.path}/${path}`, { signal: this.signal })).arrayBuffer(),
    );
  }

  /** One failure may be only the moment in which a finished match's file is being put away. */
  async #attempt(work) {
    try {
      await work();
      if (this.#failures > 1) this.failed(null);
      this.#failures = 0;
    } catch (error) {
      if (++this.#failures > 1 && !this.signal.aborted) this.failed(error);
      await sleep(Math.min(250 * 2 ** this.#failures, 30_000));
    }
  }
}
