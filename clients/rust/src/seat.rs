use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::mem::take;

use serde_json::{json, Value};

use crate::{wire::write_line, Start};

const LOG_CHARACTERS: usize = 8192;
const LABEL_CHARACTERS: usize = 200;
const MOST_SHAPES: usize = 256;
const SHAPE_BYTES: usize = 60_000; // The server hangs up on a message of 64 KiB.

/// One place in one match.
///
/// Its notes are shown to the bot's owner in the viewer. Shapes are in the game's coordinates, and a
/// colour is written `#rrggbb`.
#[derive(Debug)]
pub struct Seat<Rules> {
    pub start: Start,
    pub rules: Rules,
    /// Those of `mine:gun=linear` on the command line.
    pub options: BTreeMap<String, String>,
    pub round: i64,
    pub tick: i64,
    text: String,
    shapes: Vec<Value>,
    shape_bytes: usize,
}

impl<Rules> Seat<Rules> {
    pub(crate) fn new(start: Start, rules: Rules, options: BTreeMap<String, String>) -> Self {
        let (text, shapes) = Default::default();
        Self { start, rules, options, round: 0, tick: 0, text, shapes, shape_bytes: 0 }
    }

    pub fn log(&mut self, text: impl Display) {
        if self.start.notes && self.text.len() < size_of::<char>() * LOG_CHARACTERS {
            let _ = writeln!(self.text, "{text}");
        }
    }

    pub fn line(&mut self, x1: f64, y1: f64, x2: f64, y2: f64, color: Option<&str>) {
        self.draw(|| json!({"kind": "line", "x1": x1, "y1": y1, "x2": x2, "y2": y2, "color": color}));
    }

    pub fn circle(&mut self, x: f64, y: f64, radius: f64, color: Option<&str>) {
        self.draw(|| json!({"kind": "circle", "x": x, "y": y, "radius": radius, "color": color}));
    }

    pub fn label(&mut self, x: f64, y: f64, text: impl Display, color: Option<&str>) {
        self.draw(|| {
            let text = cut(&text.to_string(), LABEL_CHARACTERS);
            json!({"kind": "label", "x": x, "y": y, "text": text, "color": color})
        });
    }

    fn draw(&mut self, shape: impl FnOnce() -> Value) {
        if self.start.notes && self.shapes.len() < MOST_SHAPES && self.shape_bytes <= SHAPE_BYTES {
            let shape = shape();
            self.shape_bytes += shape.to_string().len();
            if self.shape_bytes <= SHAPE_BYTES {
                self.shapes.push(shape);
            }
        }
    }

    pub(crate) fn take_notes(&mut self, lines: &mut Vec<u8>) {
        let (seat, tick) = (self.start.seat, self.tick);
        if !self.text.is_empty() {
            let text = cut(&take(&mut self.text), LOG_CHARACTERS);
            write_line(lines, &json!({"type": "log", "seat": seat, "tick": tick, "text": text}));
        }
        if !self.shapes.is_empty() {
            let shapes = take(&mut self.shapes);
            write_line(lines, &json!({"type": "draw", "seat": seat, "tick": tick, "shapes": shapes}));
        }
        self.shape_bytes = 0;
    }
}

fn cut(text: &str, characters: usize) -> String {
    text.chars().take(characters).collect()
}
