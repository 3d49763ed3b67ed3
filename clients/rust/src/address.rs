use std::{fmt, str::FromStr};

use crate::Error;

pub struct Address {
    pub host: String,
    pub port: u16,
}

impl FromStr for Address {
    type Err = Error;

    /// Reads `host`, `host:port` and `[ipv6]:port`.
    fn from_str(text: &str) -> Result<Self, Error> {
        parse(&text.trim().to_lowercase()).ok_or_else(|| {
            let advice = "Write HOST:PORT, such as localhost:7411 or [::1]:7411.";
            Error(format!("{text:?} is not an address. {advice}"))
        })
    }
}

fn parse(text: &str) -> Option<Address> {
    let (host, rest) = match text.strip_prefix('[') {
        Some(bracketed) => bracketed.split_once(']')?,
        None => text.split_at(text.find([':', '/']).unwrap_or(text.len())),
    };
    let port = match rest {
        "" => 7411,
        _ => rest.strip_prefix(':')?.parse().ok()?,
    };
    let host = host.to_owned();
    (!host.is_empty()).then_some(Address { host, port })
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.host.contains(':') {
            write!(formatter, "[{}]:{}", self.host, self.port)
        } else {
            write!(formatter, "{}:{}", self.host, self.port)
        }
    }
}
