//! Joins a bot to a Fracas arena: implement [`Bot`], and call [`run`].

mod address;
#[rustfmt::skip]
pub mod games;
mod link;
#[rustfmt::skip]
mod messages;
mod player;
mod seat;
mod tokens;
mod wire;

use std::{env, fmt, process::ExitCode};

use serde::{de::DeserializeOwned, Deserialize, Deserializer, Serialize};

pub use messages::*;
pub use seat::Seat;

/// Each module in [`games`] has one.
pub trait Game {
    const NAME: &'static str;
    /// The JSON of an order that has all its defaults.
    const BLANK_ORDER: &'static str;
    type View: DeserializeOwned;
    type Order: Clone + DeserializeOwned + Serialize;
    type Rules: DeserializeOwned;

    fn merge_events(older: Self::View, newer: &mut Self::View);
}

type View<B> = <<B as Bot>::Game as Game>::View;
type Order<B> = <<B as Bot>::Game as Game>::Order;
type Rules<B> = <<B as Bot>::Game as Game>::Rules;

/// Plays one seat, and is its memory: new for each match, and kept across the rounds.
pub trait Bot: Sized {
    type Game: Game;

    fn new(seat: &mut Seat<Rules<Self>>) -> Self;

    /// Fill in the order.
    fn tick(&mut self, seat: &mut Seat<Rules<Self>>, view: &View<Self>, order: &mut Order<Self>);

    /// Gets the last view of each round.
    fn round_end(&mut self, _seat: &mut Seat<Rules<Self>>, _view: &View<Self>) {}

    fn match_end(self, _seat: &Seat<Rules<Self>>, _players: &[PlayerResult]) {}
}

/// Where and how to join.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// How many to hold at once; 0 means 1.
    pub seats: u32,
    /// `host:port`. By default `FRACAS_SERVER`, or else `localhost:7411`.
    pub server: Option<String>,
    /// By default `FRACAS_NAME`, or else the name of the current folder.
    pub name: Option<String>,
    /// By default `FRACAS_TOKEN`.
    pub token: Option<String>,
}

/// Its message names the cause.
#[derive(Debug)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Error {}

/// [`play`] for a `main`: a failure is printed, and gives the exit code 2.
pub fn run<B: Bot>(config: Config) -> ExitCode {
    play::<B>(config).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Join a server and play until it says goodbye.
pub fn play<B: Bot>(config: Config) -> Result<(), Error> {
    let server = setting(config.server, "FRACAS_SERVER");
    let server = server.as_deref().unwrap_or("localhost").parse()?;
    let options = setting(None, "FRACAS_OPTIONS");
    let options = serde_json::from_str(options.as_deref().unwrap_or("{}"))
        .map_err(|_| Error("FRACAS_OPTIONS must be a JSON object of strings.".into()))?;
    let name = setting(config.name, "FRACAS_NAME")
        .or_else(|| Some(env::current_dir().ok()?.file_name()?.to_str()?.to_owned()))
        .unwrap_or_else(|| "bot".into());
    let hello = wire::Hello {
        protocol: 1,
        games: [B::Game::NAME],
        seats: config.seats.max(1),
        token: setting(config.token, "FRACAS_TOKEN"),
        kept_token: tokens::kept(&server, &name),
        resume: None,
        name,
    };
    link::Link::new(server, hello, player::Player::<B>::new(options)).play()
}

fn setting(given: Option<String>, variable: &str) -> Option<String> {
    given.or_else(|| env::var(variable).ok()).filter(|value| !value.is_empty())
}

/// A tagged union, of which a later server may have more kinds.
trait Union {
    fn is_known(&self) -> bool;
}

fn known_kinds<'de, D, T>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Union,
{
    let mut items = Vec::<T>::deserialize(deserializer)?;
    items.retain(T::is_known);
    Ok(items)
}
