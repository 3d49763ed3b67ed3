//! Locks its radar on the nearest tank, circles in towards it, and fires straight at it.
//! fracas/src/games/tanks.rs lists all that it senses and can order.

use std::process::ExitCode;

use fracas::games::tanks::{self, Event, Order, Seat, View};
use fracas::{Bot, Config};

/// Each match gets a new one, so keep all that you remember in here.
struct Hunter {
    direction: f64,
}

impl Bot for Hunter {
    type Game = tanks::Game;

    fn new(_seat: &mut Seat) -> Self {
        Hunter { direction: 1.0 }
    }

    fn tick(&mut self, seat: &mut Seat, view: &View, order: &mut Order) {
        if view.events.iter().any(|event| matches!(event, Event::HitWall(_))) {
            self.direction = -self.direction;
            seat.log("Hit a wall. Reversing.");
        }
        order.speed = 8.0 * self.direction;

        let Some(rival) = view.scans.first() else {
            order.radar_turn = 45.0;
            return;
        };
        let me = &view.me;
        let inwards = if rival.distance > 200.0 { 30.0 } else { 0.0 };
        let limit = 10.0 - 0.75 * me.speed.abs();
        order.turn = relative(rival.bearing + 90.0 - inwards * self.direction).clamp(-limit, limit);

        // The body carries the gun, which carries the radar. That sweeps past the rival, to see it again.
        let aim = me.heading + rival.bearing;
        let off_target = relative(aim - me.gun_heading);
        order.gun_turn = off_target - order.turn;
        order.radar_turn = 2.0 * relative(aim - me.radar_heading) - off_target;
        if off_target.abs() < 5.0 {
            order.fire = if rival.distance < 250.0 { 3.0 } else { 1.0 };
        }
    }
}

/// The same direction from -180 to 180 degrees: the short way round.
fn relative(angle: f64) -> f64 {
    angle - 360.0 * (angle / 360.0).round()
}

fn main() -> ExitCode {
    fracas::run::<Hunter>(Config { seats: 64, ..Config::default() })
}
