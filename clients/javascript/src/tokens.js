// Keeps the token that a server issues when a join code claims a name. Every client uses these files.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

function escaped(text) {
  const percent = (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return Buffer.from(text).toString("latin1").replace(/[^A-Za-z0-9.-]/g, percent);
}

function pathOf(address, name) {
  const home = process.env.FRACAS_HOME || join(homedir(), ".fracas");
  return join(home, "tokens", `${escaped(address.host)}_${address.port}_${escaped(name)}`);
}

export function keptToken(address, name) {
  try {
    return readFileSync(pathOf(address, name), "utf8").trim();
  } catch {
    return undefined;
  }
}

/** Gives a line to show the user. If the token cannot be saved, that is their only copy. */
export function keepToken(address, name, token) {
  try {
    const path = pathOf(address, name);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, `${token}\n`, { mode: 0o600 });
    return `The name ${name} is yours. Its token is kept in ${path}.`;
  } catch (error) {
    return `The name ${name} is yours, but its token could not be saved (${error.message}). Keep it: ${token}`;
  }
}
