// Shows one match, live or recorded: the arena, its scoreboard and its timeline. Pages arrange these.

import { get, sleep, whenVisible } from "./api.js";
import { fill, h, name, setText, whole } from "./dom.js";
import { Painter } from "./painter.js";
import { Playback } from "./playback.js";
import { Reel } from "./reel.js";
import { chip, Scoreboard } from "./scoreboard.js";
import { Timeline } from "./timeline.js";

const PANEL_MS = 100; // Figures that change faster cannot be read, and laying them out costs frames.
const QUICKEST_PACE_FOLLOWED = 4; // Times the game's own. A quicker match is shown from its start.
const MOST_MISSES = 6;

export const replayPath = (id) => `/api/replays/${encodeURIComponent(id)}`;

export class Theatre extends EventTarget {
  eye = null;
  #closing = new AbortController();
  #resizes;
  #request = 0;
  #paintedAt = 0;
  #panelsAt = 0;
  #verdictOf = null;

  /** It sends `panels` when figures beside the arena are due, `result` when a live match has one, `ended` and `failed`. */
  constructor(programme) {
    super();
    const { footage, state } = (this.programme = programme);
    this.path = replayPath(programme.id);
    this.canvas = h("canvas", { role: "img", "aria-label": "The arena" });
    this.banner = h(".banner", { role: "status" });
    this.notice = h(".notice", { role: "alert" });
    this.stage = h(".stage", this.canvas, this.banner, this.notice);
    this.clock = h("span.clock");
    this.painter = new Painter(this.canvas, footage);
    this.reel = new Reel(
      this.path,
      footage,
      this.#closing.signal,
      () => this.wake(),
      (error) => this.#complain(error),
    );
    this.playback = new Playback(this.reel, footage, state === "live");
    this.scoreboard = new Scoreboard(footage, this.painter.number(footage.film.drawing.gauge?.full));
    this.timeline = new Timeline(this.reel, (row) => this.act((playback) => playback.seek(row)));
    this.stage.style.setProperty("--shape", this.painter.width / this.painter.height);
    this.painter.fit(1, 1);
    this.#resizes = new ResizeObserver(([{ contentRect }]) => {
      this.painter.fit(contentRect.width, contentRect.height);
      this.#paint();
      this.wake();
    });
    this.#resizes.observe(this.stage);
    this.reel.outline();
    if (state === "live") {
      if (footage.pace && footage.pace <= QUICKEST_PACE_FOLLOWED * this.playback.rate) this.playback.follow();
      this.#follow();
    }
  }

  close() {
    this.#closing.abort();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#request);
  }

  /** Changes the playback, and shows the change. */
  act(change) {
    change(this.playback);
    this.#panelsAt = 0;
    this.#fetch();
    this.wake();
  }

  /** Nothing is painted unless something has changed, so a paused match costs nothing. */
  wake() {
    if (!this.#closing.signal.aborted) this.#request ||= requestAnimationFrame((now) => this.#animate(now));
  }

  #complain(error) {
    fill(this.notice, error?.message);
    if (error) this.dispatchEvent(new Event("failed"));
  }

  #fetch() {
    this.reel.want(this.playback.row - this.painter.memory, this.playback.row + this.playback.reach);
  }

  #animate(now) {
    const { playback } = this;
    const wasPlaying = playback.playing;
    this.#request = 0;
    playback.advance(this.#paintedAt && Math.min(now - this.#paintedAt, 250) / 1000);
    this.#paintedAt = playback.playing ? now : 0;
    this.#fetch();
    const frame = this.#paint();
    if (frame && (!playback.playing || now - this.#panelsAt >= PANEL_MS)) {
      this.#panelsAt = now;
      this.#showPanels(frame);
    }
    if (playback.playing) this.wake();
    else if (wasPlaying && playback.ended) this.dispatchEvent(new Event("ended"));
  }

  #paint() {
    const { row, position, overtime } = this.playback;
    const [frame, next] = [this.reel.frame(row), this.reel.frame(row + 1)];
    if (!frame) return null;
    const frames = [frame];
    for (
      let earlier;
      frames.length < this.painter.memory &&
      (earlier = this.reel.frame(row - frames.length))?.round === frame.round;
    ) {
      frames.push(earlier);
    }
    const [chosen, shapes] = [this.eye?.seat?.player ?? null, this.eye?.shapes(row, frame.tick) ?? []];
    this.painter.paint({
      frames,
      next: next?.round === frame.round ? next : null,
      fraction: position - row,
      overtime,
      chosen,
      shapes,
    });
    this.canvas.dataset.row = row;
    return frame;
  }

  #showPanels(frame) {
    const { row, last, live, playing, reach } = this.playback;
    const result = row >= last && !live ? this.programme.result : null;
    this.scoreboard.show(frame, result);
    this.timeline.show(row);
    this.eye?.show(row, frame.tick, this.reel.length, playing ? Math.max(reach, 32) : 1);
    setText(
      this.clock,
      `Round ${frame.round + 1} of ${whole(this.programme.footage.rounds)} · tick ${whole(frame.tick)}`,
    );
    const verdictOf = playing ? null : result; // It might cover the last blow.
    if (verdictOf !== this.#verdictOf) fill(this.banner, verdictOf && this.#verdict(verdictOf));
    this.#verdictOf = verdictOf;
    this.dispatchEvent(new CustomEvent("panels", { detail: frame }));
  }

  #verdict(result) {
    const winners = result.flatMap((one, player) => (one.rank === 1 && one.outcome === "ok" ? [player] : []));
    if (!winners.length) return "Every bot forfeited";
    if (winners.length > 1)
      return winners.length === result.length ? "A draw" : `${winners.length} share first place`;
    return [chip(this.programme.footage, winners[0]), name(result[winners[0]].name), "wins"];
  }

  async #follow() {
    const { signal } = this.#closing;
    for (let misses = 0; this.playback.live && !signal.aborted;) {
      try {
        if (!misses) await this.reel.follow().catch(() => sleep(1000));
        await whenVisible();
        const programme = await get(this.path, { signal });
        misses = 0;
        fill(this.notice, programme.why_not);
        if (programme.state !== "live") this.#finish(programme);
      } catch (error) {
        if (++misses > 2) fill(this.notice, error.status === 404 ? "The match was stopped." : error.message);
        if (misses > MOST_MISSES && error.status === 404) this.#finish({});
        await sleep(Math.min(300 * misses, 10_000));
      }
    }
  }

  #finish({ footage, result = null }) {
    Object.assign(this.programme, { state: footage ? "finished" : "stopped", result });
    Object.assign(this.programme.footage, footage);
    this.reel.length = footage?.rows ?? this.playback.row + 1;
    this.playback.live = false;
    this.reel.outline();
    this.dispatchEvent(new Event("result"));
    this.wake();
  }
}
