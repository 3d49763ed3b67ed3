// The echo bot of protocol/README.md. Its arguments, if any, are the server, its name and its token.

import { game } from "./fracas/games/sampler.js";
import { run } from "./fracas/index.js";

function echo(seat) {
  const counts = { ticks_seen: 0, final_events: 0 };
  return {
    tick(view, order) {
      seat.log(JSON.stringify(view, (key, value) => (key === "novelty" ? undefined : value)));
      for (let time = 0; time < view.repeat; time++) {
        seat.log(view.heard);
        seat.line(0, 1, seat.rules.size, seat.round, "#ff8000");
        seat.circle(2, 3, seat.start.seat);
        seat.label(4, 5, view.heard);
      }
      counts.ticks_seen++;
      Object.assign(order, view.obey && view.wish, counts);
    },
    roundEnd(view) {
      counts.final_events += view.events.length;
    },
    matchEnd(players) {
      const { name, outcome, wins, stats } = players[seat.start.you];
      console.log(name, outcome, wins, stats.share, seat.options.motto ?? "");
    },
  };
}

const [server, name, token] = process.argv.slice(2);
run(game, echo, { seats: 2, server, name, token });
