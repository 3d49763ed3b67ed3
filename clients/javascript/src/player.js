import { Seat } from "./seat.js";

/** Turns the server's messages into the bots' answers. No sockets here. */
export class Player {
  #game;
  #unions;
  #newBot;
  #options;
  #held = new Map();
  #unanswered = new Map();

  constructor(game, newBot, options) {
    this.#game = game;
    this.#unions = Object.entries(game.unions);
    this.#newBot = newBot;
    this.#options = options;
  }

  forget() {
    this.#held.clear();
    this.#unanswered.clear();
  }

  receive(message) {
    const held = this.#held.get(message.seat);
    if (message.type === "error") {
      console.error(`fracas: ${message.message}`);
    } else if (!held) {
      if (message.type === "start") this.#start(message); // It comes again after a lost connection.
    } else if (message.type === "tick") {
      this.#catchUp(message);
      this.#unanswered.set(message.seat, message);
    } else if (message.type === "round_end") {
      this.#catchUp(message);
      held.seat.round = message.round;
      held.bot.roundEnd?.(message.view);
    } else if (message.type === "end") {
      this.#held.delete(message.seat);
      this.#unanswered.delete(message.seat);
      held.bot.matchEnd?.(message.players);
    }
  }

  /** The lines that answer the newest tick of each seat. */
  answer() {
    let lines = "";
    for (const { seat: number, tick, round, view } of this.#unanswered.values()) {
      const { seat, bot } = this.#held.get(number);
      const order = this.#game.blankOrder();
      seat.tick = tick;
      seat.round = round;
      bot.tick(view, order);
      lines += `${seat.takeNotes()}{"type":"act","seat":${number},"tick":${tick},"order":${JSON.stringify(order)}}\n`;
    }
    this.#unanswered.clear();
    return lines;
  }

  #start(start) {
    const seat = new Seat(start, this.#options);
    this.#held.set(start.seat, { seat, bot: this.#newBot(seat) });
  }

  /** Keep the events of known kinds, after those of a tick that this message overtakes. */
  #catchUp({ seat, view }) {
    for (const [list, { tag, kinds }] of this.#unions) {
      if (view[list].length) view[list] = view[list].filter((item) => kinds.includes(item[tag]));
    }
    const overtaken = this.#unanswered.get(seat);
    if (overtaken) {
      this.#unanswered.delete(seat);
      view.events &&= overtaken.view.events.concat(view.events);
    }
  }
}
