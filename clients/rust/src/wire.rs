use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[serde(tag = "type", rename = "hello")]
pub struct Hello {
    pub protocol: u32,
    pub name: String,
    pub games: [&'static str; 1],
    pub seats: u32,
    pub token: Option<String>,
    pub kept_token: Option<String>,
    pub resume: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "act")]
pub struct Act<Order> {
    pub seat: i64,
    pub tick: i64,
    pub order: Order,
}

/// What every message has. The rest is read once this is known.
#[derive(Deserialize)]
pub struct Envelope<'a> {
    pub r#type: &'a str,
}

#[derive(Deserialize)]
pub struct Welcome {
    pub name: String,
    pub resume: String,
    pub grace_ms: u64,
    pub sign_in: Option<String>,
    pub token: Option<String>,
}

#[derive(Deserialize)]
pub struct Settings<Rules> {
    pub rules: Rules,
}

/// A `tick` or a `round_end`.
#[derive(Deserialize)]
pub struct Sensed<View> {
    pub seat: i64,
    #[serde(default)]
    pub tick: i64,
    pub round: i64,
    pub view: View,
}

#[derive(Deserialize)]
pub struct End {
    pub seat: i64,
    pub players: Vec<crate::PlayerResult>,
}

#[derive(Deserialize)]
pub struct Complaint {
    pub code: String,
    pub message: String,
    #[serde(default)]
    pub fatal: bool,
}

pub fn write_line(lines: &mut Vec<u8>, message: &impl Serialize) {
    serde_json::to_writer(&mut *lines, message).expect("every key is a string");
    lines.push(b'\n');
}
