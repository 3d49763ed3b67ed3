// Joins, and gives the empty order on every tick.
// fracas/games/{{game}}.d.ts lists all that it senses and can order.

import { game, type Order, type Rules, type View } from "./fracas/games/{{game}}.js";
import { run, type Seat } from "./fracas/index.js";

/** Each seat gets a new one, so keep all that you remember in here. */
class Tactics {
  constructor(private readonly seat: Seat<Rules>) {}

  tick(view: View, order: Order) {
    // Set the fields of the order here.
    if (this.seat.tick === 0) this.seat.log(JSON.stringify({ view, order }));
  }
}

run(game, (seat) => new Tactics(seat), { seats: 64 });
