//! The echo bot of protocol/README.md. Its arguments, if any, are the server, its name and its token.

use fracas::games::sampler::{Game, Order, Seat, View};
use fracas::{Bot, Config, PlayerResult};

#[derive(Default)]
struct Echo {
    ticks_seen: i64,
    final_events: i64,
}

impl Bot for Echo {
    type Game = Game;

    fn new(_seat: &mut Seat) -> Self {
        Self::default()
    }

    fn tick(&mut self, seat: &mut Seat, view: &View, order: &mut Order) {
        seat.log(serde_json::to_string(view).unwrap());
        for _ in 0..view.repeat {
            seat.log(&view.heard);
            seat.line(0.0, 1.0, seat.rules.size as f64, seat.round as f64, Some("#ff8000"));
            seat.circle(2.0, 3.0, seat.start.seat as f64, None);
            seat.label(4.0, 5.0, &view.heard, None);
        }
        if view.obey {
            *order = view.wish.clone();
        }
        self.ticks_seen += 1;
        (order.ticks_seen, order.final_events) = (self.ticks_seen, self.final_events);
    }

    fn round_end(&mut self, _seat: &mut Seat, view: &View) {
        self.final_events += view.events.len() as i64;
    }

    fn match_end(self, seat: &Seat, players: &[PlayerResult]) {
        let own = &players[seat.start.you as usize];
        let outcome = format!("{:?}", own.outcome).to_lowercase();
        let motto = seat.options.get("motto").map_or("", String::as_str);
        println!("{} {outcome} {} {} {motto}", own.name, own.wins, own.stats["share"]);
    }
}

fn main() -> std::process::ExitCode {
    let given = |index| std::env::args().nth(index);
    fracas::run::<Echo>(Config { seats: 2, server: given(1), name: given(2), token: given(3) })
}
