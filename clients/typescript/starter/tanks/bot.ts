// Locks its radar on the nearest tank, circles in towards it, and fires straight at it.
// fracas/games/tanks.d.ts lists all that it senses and can order.

import { game, type Order, type Rules, type View } from "./fracas/games/tanks.js";
import { run, type Seat } from "./fracas/index.js";

/** The same direction from -180 to 180 degrees: the short way round. */
const relative = (angle: number) => angle - 360 * Math.round(angle / 360);

/** Each match gets a new one, so keep all that you remember in here. */
class Hunter {
  private direction = 1;

  constructor(private readonly seat: Seat<Rules>) {}

  tick(view: View, order: Order) {
    if (view.events.some((event) => event.kind === "hit_wall")) {
      this.direction = -this.direction;
      this.seat.log("Hit a wall. Reversing.");
    }
    order.speed = 8 * this.direction;

    const rival = view.scans.at(0);
    if (!rival) {
      order.radar_turn = 45;
      return;
    }
    const { me } = view;
    const inwards = rival.distance > 200 ? 30 : 0;
    const limit = 10 - 0.75 * Math.abs(me.speed);
    order.turn = Math.max(-limit, Math.min(limit, relative(rival.bearing + 90 - inwards * this.direction)));

    // The body carries the gun, which carries the radar. That sweeps past the rival, to see it again.
    const aim = me.heading + rival.bearing;
    const offTarget = relative(aim - me.gun_heading);
    order.gun_turn = offTarget - order.turn;
    order.radar_turn = 2 * relative(aim - me.radar_heading) - offTarget;
    if (Math.abs(offTarget) < 5) order.fire = rival.distance < 250 ? 3 : 1;
  }
}

run(game, (seat) => new Hunter(seat), { seats: 64 });
