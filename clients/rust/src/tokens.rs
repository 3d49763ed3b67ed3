//! Keeps the token that a server issues when a join code claims a name. Every client uses these files.

use std::io::{self, Write};
use std::{env, fs, path::PathBuf};

use crate::address::Address;

fn escaped(text: &str) -> String {
    let escape = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b".-".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    text.bytes().map(escape).collect()
}

fn folder() -> io::Result<PathBuf> {
    let home = env::var_os("FRACAS_HOME").filter(|home| !home.is_empty());
    home.map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".fracas")))
        .map(|home| home.join("tokens"))
        .ok_or_else(|| io::Error::other("there is no home folder"))
}

fn path(server: &Address, name: &str) -> io::Result<PathBuf> {
    let (host, name) = (escaped(&server.host), escaped(name));
    Ok(folder()?.join(format!("{host}_{}_{name}", server.port)))
}

pub fn kept(server: &Address, name: &str) -> Option<String> {
    let token = fs::read_to_string(path(server, name).ok()?).ok()?;
    Some(token.trim().to_owned())
}

/// Shows the token if it cannot be saved, as that is the user's only copy.
pub fn keep(server: &Address, name: &str, token: &str) {
    match save(server, name, token) {
        Ok(path) => eprintln!("fracas: The name {name} is yours. Its token is kept in {}.", path.display()),
        Err(error) => eprintln!(
            "fracas: The name {name} is yours, but its token could not be saved ({error}). Keep it: {token}"
        ),
    }
}

fn save(server: &Address, name: &str, token: &str) -> io::Result<PathBuf> {
    let (mut folders, mut file) = (fs::DirBuilder::new(), fs::OpenOptions::new());
    folders.recursive(true);
    file.write(true).create(true).truncate(true);
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        folders.mode(0o700);
        file.mode(0o600);
    }
    folders.create(folder()?)?;
    let path = path(server, name)?;
    writeln!(file.open(&path)?, "{token}")?;
    Ok(path)
}
