// Shuttles between the walls, locks its radar on the nearest tank, and fires straight at it.
// fracas/games/tanks.d.ts lists all that it senses and can order.

import { game } from "./fracas/games/tanks.js";
import { run } from "./fracas/index.js";

/** The same direction from -180 to 180 degrees: the short way round. */
const relative = (angle) => angle - 360 * Math.round(angle / 360);

/** Each match gets a new one, so keep all that you remember in here. */
class Hunter {
  direction = 1;

  constructor(seat) {
    this.seat = seat;
  }

  tick(view, order) {
    if (view.events.some((event) => event.kind === "hit_wall" || event.kind === "hit_robot")) {
      this.direction = -this.direction;
      this.seat.log("Bump. Reversing.");
    }
    order.speed = 5 * this.direction;

    const [rival] = view.scans;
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
