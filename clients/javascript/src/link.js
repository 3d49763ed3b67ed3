import { connect } from "node:net";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";

import { Failure } from "./failure.js";
import { keepToken, keptToken } from "./tokens.js";

const RETRY_SECONDS = 120;
const RETRY_EVERY_MS = 250;
const HANDSHAKE_MS = 15_000;
const KEEP_ALIVE_MS = 4_000;
const READ_BYTES = 2 ** 18;

/** A bot's connection to a server, made again when it is lost. */
export class Link {
  #address;
  #hello;
  #player;
  #welcome;
  #lostAt;

  constructor(address, hello, player) {
    this.#address = address;
    this.#hello = { ...hello, kept_token: keptToken(address, hello.name) };
    this.#player = player;
  }

  async play() {
    const server = this.#address.text;
    for (;;) {
      const { farewell, lost } = await this.#converse();
      if (farewell?.code === "goodbye") return;
      if (farewell) throw new Failure(farewell.message);
      if (!this.#welcome) throw new Failure(`Cannot join ${server}: ${lost}. Is \`fracas serve\` running there?`);
      if (!this.#welcome.grace_ms) return; // The server started this bot, and is done with it.
      if (this.#lostAt === undefined) {
        this.#lostAt = performance.now();
        console.error(`fracas: lost ${server} (${lost}); trying again.`);
      } else if (performance.now() - this.#lostAt > 1000 * RETRY_SECONDS) {
        throw new Failure(`Gave up on ${server} after ${RETRY_SECONDS} s: ${lost}.`);
      }
      await sleep(RETRY_EVERY_MS);
    }
  }

  /** One connection, until it ends in the server's `farewell` or is `lost`. */
  #converse() {
    return new Promise((resolve) => {
      const decoder = new StringDecoder();
      let partial = "";
      const finish = (ending) => {
        socket.destroy();
        resolve(ending);
      };
      const read = (size, buffer) => {
        const lines = (partial + decoder.write(buffer.subarray(0, size))).split("\n");
        partial = lines.pop();
        const ending = this.#receive(lines, socket);
        if (ending) finish(ending);
      };
      const socket = connect({
        host: this.#address.host,
        port: this.#address.port,
        autoSelectFamily: true,
        timeout: HANDSHAKE_MS,
        onread: { buffer: Buffer.alloc(READ_BYTES), callback: read }, // Much faster than `data` events.
      });
      socket.setNoDelay().setKeepAlive(true, KEEP_ALIVE_MS);
      socket.on("timeout", () => finish({ lost: "timed out" }));
      socket.on("error", (error) => finish({ lost: error.message || error.code }));
      socket.on("close", () => finish({ lost: "the server closed the connection" }));
      socket.write(`${JSON.stringify(this.#hello)}\n`);
    });
  }

  #receive(lines, socket) {
    for (const line of lines) {
      const message = parse(line);
      if (!message?.type) return { lost: "it does not speak Fracas's protocol" };
      if (message.type === "error" && message.fatal) return { farewell: message };
      if (message.type === "welcome") {
        socket.setTimeout(0);
        this.#welcomed(message);
      } else {
        this.#player.receive(message);
      }
    }
    const answers = this.#player.answer();
    if (answers) socket.write(answers);
  }

  #welcomed(welcome) {
    if (welcome.resume !== this.#hello.resume) this.#player.forget();
    this.#welcome = welcome;
    this.#lostAt = undefined;
    this.#hello.resume = welcome.resume;
    if (welcome.grace_ms) console.error(`fracas: ${welcome.name} joined ${this.#address.text}.`);
    if (welcome.sign_in) console.error(`fracas: sign in to see what it senses and draws: ${welcome.sign_in}`);
    if (welcome.token) {
      this.#hello.kept_token = welcome.token;
      console.error(`fracas: ${keepToken(this.#address, this.#hello.name, welcome.token)}`);
    }
  }
}

function parse(line) {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
