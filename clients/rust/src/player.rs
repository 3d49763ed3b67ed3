use std::collections::BTreeMap;

use serde_json::from_str;

use crate::wire::{write_line, Act, End, Sensed, Settings};
use crate::{Bot, Game, Order, Rules, Seat, Start, View};

struct Held<B: Bot> {
    seat: Seat<Rules<B>>,
    bot: B,
    unanswered: Option<Sensed<View<B>>>,
}

/// Turns the server's messages into the bots' answers. No sockets here.
pub struct Player<B: Bot> {
    options: BTreeMap<String, String>,
    blank: Order<B>,
    held: BTreeMap<i64, Held<B>>,
    asked: Vec<i64>,
}

impl<B: Bot> Player<B> {
    pub fn new(options: BTreeMap<String, String>) -> Self {
        let blank = from_str(B::Game::BLANK_ORDER).expect("it is generated with its type");
        Self { options, blank, held: BTreeMap::new(), asked: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.held.clear();
    }

    pub fn receive(&mut self, kind: &str, line: &str) -> serde_json::Result<()> {
        match kind {
            "start" => self.start(from_str(line)?, from_str(line)?),
            "tick" | "round_end" => self.sense(from_str(line)?, kind == "tick"),
            "end" => {
                let end: End = from_str(line)?;
                if let Some(Held { seat, bot, .. }) = self.held.remove(&end.seat) {
                    bot.match_end(&seat, &end.players);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, start: Start, settings: Settings<Rules<B>>) {
        // It comes again after a lost connection.
        self.held.entry(start.seat).or_insert_with(|| {
            let mut seat = Seat::new(start, settings.rules, self.options.clone());
            Held { bot: B::new(&mut seat), seat, unanswered: None }
        });
    }

    fn sense(&mut self, mut sensed: Sensed<View<B>>, asked: bool) {
        let Some(held) = self.held.get_mut(&sensed.seat) else {
            return;
        };
        if let Some(overtaken) = held.unanswered.take() {
            B::Game::merge_events(overtaken.view, &mut sensed.view);
        }
        held.seat.round = sensed.round;
        if asked {
            self.asked.push(sensed.seat);
            held.unanswered = Some(sensed);
        } else {
            held.bot.round_end(&mut held.seat, &sensed.view);
        }
    }

    /// Add the lines that answer the newest tick of each seat.
    pub fn answer(&mut self, lines: &mut Vec<u8>) {
        for number in self.asked.drain(..) {
            let Some(Held { seat, bot, unanswered }) = self.held.get_mut(&number) else {
                continue;
            };
            if let Some(Sensed { tick, view, .. }) = unanswered.take() {
                let mut order = self.blank.clone();
                seat.tick = tick;
                bot.tick(seat, &view, &mut order);
                seat.take_notes(lines);
                write_line(lines, &Act { seat: number, tick, order });
            }
        }
    }
}
