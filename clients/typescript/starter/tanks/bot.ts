// Shuttles between the walls, locks its radar on the nearest tank, and fires straight at it.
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
    if (view.events.some((event) => event.kind === "hit_wall" || event.kind === "hit_robot")) {
      this.direction = -this.direction;
      this.seat.log("Bump. Reversing.");
    }
    order.speed = 5 * this.direction;

    const rival = view.scans.at(0);
    if (!rival) {
      order.radar_turn = 45;
      return;
    }
    const aim = view.me.heading + rival.bearing;
    order.radar_turn = 2 * relative(aim - view.me.radar_heading); // Sweep past it, to see it again.
    order.gun_turn = relative(aim - view.me.gun_heading);
    if (Math.abs(order.gun_turn) < 5) order.fire = rival.distance < 300 ? 3 : 2;
  }
}

run(game, (seat) => new Hunter(seat), { seats: 32 });
