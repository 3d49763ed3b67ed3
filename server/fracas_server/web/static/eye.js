// The bot's eye: what one seat sensed, ordered, printed and drew at the tick on screen.

import { get, sleep } from "./api.js";
import { fill, h, name, quiet, words } from "./dom.js";
import { chip } from "./scoreboard.js";

const WINDOW_ROWS = 128;
const ROWS_KEPT = 8192;
const LINES_SHOWN = 40;
const MOST_ITEMS = 40;
const LATE = "Its order came too late, so the game used this one.";

export class Eye {
  seat = null;
  #rows = new Map();
  #fetching = false;
  #shown = null;

  constructor(path, footage, changed) {
    Object.assign(this, { path, footage, changed });
    const label = ({ player, role, number }) =>
      [player + 1, footage.players[player], role, number].filter((one) => one != null).join(" ");
    this.picker = h(
      "select",
      { "aria-label": "Whose eye", onchange: () => this.choose(this.picker.value) },
      h("option", { value: "" }, "Choose a bot…"),
      footage.seats.map((seat) => h("option", { value: seat.seat }, label(seat))),
    );
    this.body = h(".sight");
    const hint = quiet(
      "To see what your bot sensed, ordered and printed, open the sign-in link that it is given when it joins.",
    );
    this.element = h(
      "section.card.eye",
      h("h2", "Bot's eye"),
      footage.seats.length ? [this.picker, this.body] : hint,
    );
  }

  choose(number) {
    this.seat = this.footage.seats.find(({ seat }) => String(seat) === number) ?? null;
    this.picker.value = this.seat?.seat ?? "";
    this.#rows = new Map();
    this.#shown = null;
    fill(this.body);
    this.changed();
  }

  shapes(row, tick) {
    return (this.#rows.get(row)?.sight.drawn ?? [])
      .filter(([at]) => at === tick)
      .flatMap(([, shapes]) => shapes);
  }

  /** It looks `ahead` as many rows as playback is about to need. */
  show(row, tick, rows, ahead) {
    if (!this.seat) return;
    let missing = row;
    while (this.#rows.has(missing)) missing++;
    if (missing <= Math.min(row + ahead, rows - 1)) {
      this.#fetch(missing > row ? missing : row - (row % (WINDOW_ROWS / 2)));
    }
    const [now, next] = [this.#rows.get(row), this.#rows.get(row + 1)];
    this.body.classList.toggle("stale", !now);
    if (!now && !this.body.firstChild) fill(this.body, quiet("Playing the match again up to here…"));
    if (!now || this.#shown === `${row} ${Boolean(next)}`) return;
    this.#shown = `${row} ${Boolean(next)}`;
    const printed = this.#printed(now.sight, tick);
    const senses = now.glimpse ? this.#senses(now.glimpse, next?.glimpse) : h("p.problem", now.sight.problem);
    fill(this.body, h("h3", "Printed"), printed, senses);
    printed.scrollTop = printed.scrollHeight;
  }

  async #fetch(start) {
    if (this.#fetching) return;
    this.#fetching = true;
    const rows = this.#rows;
    try {
      const sight = await get(`${this.path}/eye/${this.seat.seat}?start=${start}&count=${WINDOW_ROWS}`);
      if (rows.size > ROWS_KEPT) rows.clear();
      for (let index = 0; index < sight.rows; index++)
        rows.set(start + index, { sight, glimpse: sight.glimpses[index] });
      if (sight.rows < WINDOW_ROWS) await sleep(200); // It has caught up with a live match.
    } catch (error) {
      fill(this.body, h("p.problem", error.message));
      await sleep(3000);
    }
    this.#fetching = false;
    this.changed();
  }

  #senses({ view, asked }, answer) {
    const ordered = !asked
      ? quiet("It was not asked.")
      : !answer
        ? quiet("Waiting.")
        : answer.status === "out"
          ? quiet("It forfeited.")
          : null;
    return [
      h("h3", "Ordered"),
      ordered ?? [answer.status === "late" && h("p.problem", LATE), h(".ordered", this.#value(answer.order))],
      h("h3", "Sensed"),
      view ? h(".sensed", this.#value(view)) : quiet("Nothing: it is not in play at this tick."),
    ];
  }

  #printed({ printed }, tick) {
    const lines = printed
      .filter(([at]) => at <= tick)
      .slice(-LINES_SHOWN)
      .map(([at, text]) =>
        h(at === tick ? "li.now" : "li", h("span", at), h("samp", text.replace(/\n$/, ""))),
      );
    return h("ol.printed", lines.length ? lines : h("li", h("span"), h("samp", "Nothing so far.")));
  }

  /** Any game's view or order. */
  #value(value) {
    if (typeof value === "number") return Number.isInteger(value) ? String(value) : value.toFixed(2);
    if (value === null || typeof value !== "object") return String(value ?? "none");
    if (!Object.keys(value).length) return h("span.quiet", "none");
    if (Array.isArray(value)) {
      const more = value.length > MOST_ITEMS && h("li.quiet", `and ${value.length - MOST_ITEMS} more`);
      return h(
        "ul",
        value.slice(0, MOST_ITEMS).map((item) => h("li", this.#value(item))),
        more,
      );
    }
    const field = ([key, inner]) => {
      const player = key === "player" && this.footage.players[inner];
      const shown = player ? [chip(this.footage, inner), name(player)] : this.#value(inner);
      const nested = inner && typeof inner === "object" && Object.keys(inner).length;
      return h(nested ? ".nested" : "div", h("dt", words(key)), h("dd", shown));
    };
    return h("dl", Object.entries(value).map(field));
  }
}
