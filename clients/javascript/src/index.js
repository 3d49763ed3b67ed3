import { basename } from "node:path";

import { parseAddress } from "./address.js";
import { Failure } from "./failure.js";
import { Link } from "./link.js";
import { Player } from "./player.js";

export async function run(game, newBot, config = {}) {
  const { env } = process;
  const hello = {
    type: "hello",
    protocol: 1,
    name: config.name || env.FRACAS_NAME || basename(process.cwd()) || "bot",
    games: [game.name],
    seats: config.seats || 1,
    token: config.token || env.FRACAS_TOKEN || undefined,
  };
  try {
    const address = parseAddress(config.server || env.FRACAS_SERVER || "localhost");
    await new Link(address, hello, new Player(game, newBot, readOptions())).play();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(error.message);
    process.exit(2);
  }
}

function readOptions() {
  try {
    return { ...JSON.parse(process.env.FRACAS_OPTIONS || "{}") };
  } catch {
    throw new Failure("FRACAS_OPTIONS must be a JSON object of strings.");
  }
}
