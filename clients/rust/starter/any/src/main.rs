//! Joins, and gives the empty order on every tick.
//! fracas/src/games/{{game}}.rs lists all that it senses and can order.

use std::process::ExitCode;

use fracas::games::{{game}}::{Game, Order, Seat, View};
use fracas::{Bot, Config};

/// Each seat gets a new one, so keep all that you remember in here.
struct Tactics {}

impl Bot for Tactics {
    type Game = Game;

    fn new(_seat: &mut Seat) -> Self {
        Tactics {}
    }

    fn tick(&mut self, seat: &mut Seat, view: &View, order: &mut Order) {
        // Set the fields of the order here.
        if seat.tick == 0 {
            seat.log(format_args!("{view:?} {order:?}"));
        }
    }
}

fn main() -> ExitCode {
    fracas::run::<Tactics>(Config { seats: 64, ..Config::default() })
}
