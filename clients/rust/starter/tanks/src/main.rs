//! Shuttles between the walls, locks its radar on the nearest tank, and fires straight at it.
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
        let is_bump = |event: &Event| matches!(event, Event::HitWall(_) | Event::HitRobot(_));
        if view.events.iter().any(is_bump) {
            self.direction = -self.direction;
            seat.log("Bump. Reversing.");
        }
        order.speed = 5.0 * self.direction;

        let Some(rival) = view.scans.first() else {
            order.radar_turn = 45.0;
            return;
        };
        let aim = view.me.heading + rival.bearing;
        // Sweep past it, to see it again.
        order.radar_turn = 2.0 * relative(aim - view.me.radar_heading);
        order.gun_turn = relative(aim - view.me.gun_heading);
        if order.gun_turn.abs() < 5.0 {
            order.fire = if rival.distance < 300.0 { 3.0 } else { 2.0 };
        }
    }
}

/// The same direction from -180 to 180 degrees: the short way round.
fn relative(angle: f64) -> f64 {
    angle - 360.0 * (angle / 360.0).round()
}

fn main() -> ExitCode {
    fracas::run::<Hunter>(Config { seats: 32, ..Config::default() })
}
