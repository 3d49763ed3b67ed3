// Where a match has got to on screen, and how that moves with time.

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
const REST_SECONDS = 0.8; // At a round's end, for its last blow to be seen.
const LIVE_LAG_SECONDS = 0.6; // A feed comes in pieces, so a live match is shown a little behind.
const MOST_LAG_SECONDS = 4;

export class Playback {
  position = 0; // In rows, with a fraction.
  overtime = 0; // In ticks, for which it has rested at the end of a round.
  playing = true;
  speed = 1;
  following = false; // It keeps up with a live match.
  ended = false;

  constructor(reel, footage, live) {
    Object.assign(this, { reel, live, rate: footage.film.drawing.ticks_a_second });
    this.pace = footage.pace || this.rate;
  }

  get row() {
    return Math.floor(this.position);
  }

  get last() {
    return Math.max(this.reel.length - 1, 0);
  }

  /** The rows that it will have shown a second from now. */
  get reach() {
    return this.following && this.live ? 2 : Math.min(Math.ceil(this.rate * this.speed), 256) + 2;
  }

  seek(row) {
    this.position = Math.min(Math.max(Math.round(row) || 0, 0), this.last);
    this.overtime = 0;
    this.following = this.ended = false;
  }

  step(rows) {
    this.seek(this.row + rows);
    this.playing = false;
  }

  toggle() {
    if (this.playing) return this.step(0);
    if (this.row >= this.last && !this.live) this.seek(0);
    this.playing = true;
  }

  follow() {
    this.seek(this.last - this.pace * LIVE_LAG_SECONDS);
    this.following = this.playing = true;
    this.speed = 1;
  }

  /** It waits wherever a frame has yet to arrive. */
  advance(seconds) {
    if (!this.playing) return;
    let rate = this.rate * this.speed;
    if (this.following) {
      const lag = (this.last - this.position) / this.pace;
      if (lag > MOST_LAG_SECONDS && this.live) return this.follow();
      rate = this.pace * (this.live ? Math.min(Math.max(1 + (lag - LIVE_LAG_SECONDS) / 2, 0.7), 1.5) : 1);
    }
    for (let ticks = seconds * rate; ticks > 0;) {
      const [frame, next] = [this.reel.frame(this.row), this.reel.frame(this.row + 1)];
      const atEnd = this.row >= this.last && !this.live;
      if (!frame || !(next || atEnd)) return;
      if (atEnd || next.round !== frame.round) return this.#rest(ticks, atEnd);
      const whole = this.row + 1 - this.position;
      this.position = ticks >= whole ? this.row + 1 : this.position + ticks;
      ticks -= whole;
    }
  }

  #rest(ticks, atEnd) {
    this.overtime = Math.min(this.overtime + ticks, this.rate * REST_SECONDS);
    if (this.overtime < this.rate * REST_SECONDS) return;
    if (atEnd) Object.assign(this, { playing: false, following: false, ended: true });
    else Object.assign(this, { position: this.row + 1, overtime: 0 });
  }
}
