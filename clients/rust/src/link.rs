use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::from_str;
use socket2::{SockRef, TcpKeepalive};

use crate::wire::{write_line, Complaint, Envelope, Hello, Welcome};
use crate::{address::Address, player::Player, tokens, Bot, Error};

const RETRY_FOR: Duration = Duration::from_secs(120);
const RETRY_EVERY: Duration = Duration::from_millis(250);
const HANDSHAKE: Duration = Duration::from_secs(15);
const KEEP_ALIVE: Duration = Duration::from_secs(4);
const READ_BYTES: usize = 1 << 18;

/// Why a connection ended without a goodbye.
enum Ending {
    Lost(io::Error),
    Fatal(String),
}

impl From<io::Error> for Ending {
    fn from(error: io::Error) -> Self {
        Self::Lost(error)
    }
}

impl From<serde_json::Error> for Ending {
    fn from(error: serde_json::Error) -> Self {
        Self::Fatal(format!("The server's game differs from the one built into this bot: {error}."))
    }
}

/// A bot's connection to a server, made again when it is lost.
pub struct Link<B: Bot> {
    server: Address,
    hello: Hello,
    player: Player<B>,
    grace_ms: Option<u64>,
    lost_at: Option<Instant>,
}

impl<B: Bot> Link<B> {
    pub fn new(server: Address, hello: Hello, player: Player<B>) -> Self {
        Self { server, hello, player, grace_ms: None, lost_at: None }
    }

    pub fn play(mut self) -> Result<(), Error> {
        loop {
            let cause = match self.converse() {
                Ok(()) => return Ok(()),
                Err(Ending::Fatal(message)) => return Err(Error(message)),
                Err(Ending::Lost(cause)) => cause,
            };
            let server = &self.server;
            match (self.grace_ms, self.lost_at) {
                (None, _) => {
                    let advice = "Is `fracas serve` running there?";
                    return Err(Error(format!("Cannot join {server}: {cause}. {advice}")));
                }
                (Some(0), _) => return Ok(()), // The server started this bot, and is done with it.
                (_, None) => {
                    eprintln!("fracas: lost {server} ({cause}); trying again.");
                    self.lost_at = Some(Instant::now());
                }
                (_, Some(lost_at)) if lost_at.elapsed() > RETRY_FOR => {
                    return Err(Error(format!("Gave up on {server} after {RETRY_FOR:?}: {cause}.")));
                }
                _ => {}
            }
            sleep(RETRY_EVERY);
        }
    }

    fn connect(&self) -> io::Result<TcpStream> {
        let mut attempt = Err(io::ErrorKind::NotFound.into());
        for address in (self.server.host.as_str(), self.server.port).to_socket_addrs()? {
            attempt = attempt.or_else(|_| TcpStream::connect_timeout(&address, HANDSHAKE));
        }
        let stream = attempt?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(HANDSHAKE))?;
        SockRef::from(&stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEP_ALIVE))?;
        Ok(stream)
    }

    fn converse(&mut self) -> Result<(), Ending> {
        let stream = self.connect()?;
        let mut reader = BufReader::with_capacity(READ_BYTES, &stream);
        let (mut line, mut unsent) = (String::new(), Vec::new());
        write_line(&mut unsent, &self.hello);
        loop {
            if !reader.buffer().contains(&b'\n') {
                self.player.answer(&mut unsent);
                // A failure is left for the read to find, which may first bring the server's reason.
                let _ = (&stream).write_all(&unsent);
                unsent.clear();
            }
            line.clear();
            reader.read_line(&mut line)?;
            if !line.ends_with('\n') {
                return Err(io::Error::other("the server closed the connection").into());
            }
            let envelope: Envelope =
                from_str(&line).map_err(|_| io::Error::other("it does not speak Fracas's protocol"))?;
            match envelope.r#type {
                "welcome" => {
                    stream.set_read_timeout(None)?;
                    self.welcomed(from_str(&line)?);
                }
                "error" => match from_str(&line)? {
                    Complaint { fatal: true, code, .. } if code == "goodbye" => return Ok(()),
                    Complaint { fatal: true, message, .. } => return Err(Ending::Fatal(message)),
                    Complaint { message, .. } => eprintln!("fracas: {message}"),
                },
                other => self.player.receive(other, &line)?,
            }
        }
    }

    fn welcomed(&mut self, welcome: Welcome) {
        if self.hello.resume.as_ref() != Some(&welcome.resume) {
            self.player.forget();
        }
        self.hello.resume = Some(welcome.resume);
        (self.grace_ms, self.lost_at) = (Some(welcome.grace_ms), None);
        if welcome.grace_ms > 0 {
            eprintln!("fracas: {} joined {}.", welcome.name, self.server);
        }
        if let Some(link) = welcome.sign_in {
            eprintln!("fracas: sign in to see what it senses and draws: {link}");
        }
        if let Some(token) = welcome.token {
            tokens::keep(&self.server, &self.hello.name, &token);
            self.hello.kept_token = Some(token);
        }
    }
}
