// Who is playing, in the order of their scores.

import { badge, fill, h, name, ordinal, scored, setText, whole } from "./dom.js";
import { colorOf } from "./painter.js";

const CROWD = 8;

/** A player's number in its colour. The arena's labels carry the same number, so colour is never needed. */
export const chip = (footage, player) => h("span.chip", { "--color": colorOf(footage, player) }, player + 1);

export class Scoreboard {
  #order = "";

  /** `full` is the value that fills the game's gauge. */
  constructor(footage, full) {
    Object.assign(this, { gauge: footage.film.drawing.gauge, full });
    this.lines = footage.players.map((text, player) => {
      const [place, note, score, level, reading] = [
        "span.place",
        "span.note",
        "span.score",
        "i",
        "span.reading",
      ].map((one) => h(one));
      const gauge = this.gauge && h(".gauge", { title: this.gauge.column }, h(".track", level), reading);
      const attributes = { "--color": colorOf(footage, player), "data-player": player };
      const element = h(
        "li",
        attributes,
        chip(footage, player),
        h("span.who", name(text), place, note),
        gauge,
        score,
      );
      return { element, player, place, note, score, level, reading };
    });
    this.list = h("ol.scoreboard");
    this.list.classList.toggle("crowd", this.lines.length > CROWD);
    this.element = h(
      "section.card",
      h("h2.columns", h("span", this.gauge?.column ?? ""), h("span", "Score")),
      this.list,
    );
  }

  /** With a `result`, its exact scores and ranks take the place of the frame's rounded ones. */
  show(frame, result) {
    const statuses = new Map(frame.of("status").map((status) => [status.player, status]));
    for (const line of this.lines) {
      const [status, final] = [statuses.get(line.player), result?.[line.player]];
      const [score, level] = [final?.score ?? status?.score ?? 0, status?.[this.gauge?.column] ?? 0];
      line.merit = final ? -final.rank : score;
      setText(line.score, scored(score));
      if (level !== line.shownLevel) {
        line.shownLevel = level;
        setText(line.reading, whole(Math.ceil(level)));
        line.level.style.width = `${Math.min(Math.max(100 * (level / this.full), 0), 100)}%`;
        line.element.classList.toggle("spent", Boolean(this.gauge) && level <= 0);
      }
      if (final !== line.final) {
        line.final = final;
        fill(line.place, final && badge(ordinal(final.rank), final.rank === 1 ? "first" : "rank"));
        fill(line.note, final && final.outcome !== "ok" && badge(final.outcome, "forfeit"));
      }
    }
    const ranked = this.lines.toSorted((one, other) => other.merit - one.merit);
    const order = ranked.map((line) => line.player).join();
    if (order !== this.#order)
      fill(
        this.list,
        ranked.map((line) => line.element),
      );
    this.#order = order;
  }
}
