// The organiser's page: starting matches and events, and managing bots.

import { get, keepFresh, post, request, save } from "./api.js";
import { badge, card, command, fill, h, name, quiet, setTitle, table, words } from "./dom.js";
import { action, field, form } from "./forms.js";
import { botLink, eventList, matchLink, versus } from "./lists.js";

const FORMATS = [
  "round-robin",
  "swiss",
  "single-elimination",
  "double-elimination",
  "gauntlet",
  "melee",
  "ladder",
  "sprt",
];
const WATCHABLE_PACE = 30;
const MOST_OFFERS = 60;

const lines = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
const optional = (text) => (text ? Number(text) : undefined);
const select = (name, choices) =>
  h(
    "select",
    { name },
    choices.map((one) => h("option", { value: one }, words(one))),
  );
const count = (name) => h("input", { name, type: "number", min: 1, placeholder: "default" });

export async function show(main, about) {
  if (!about.organiser) return location.replace("/sign-in");
  if (about.local) return location.replace("/");
  const pickers = [botPicker(about, []), botPicker(about, ["@*"])];
  const [known, issued, underWay] = [h("div"), h(".stack"), h(".stack")];
  const problem = h("p.problem", { role: "alert" });
  const showIssued = (tokens) => (fill(issued, issuedTokens(tokens)), refresh());
  const refresh = await keepFresh(
    () => Promise.all([get("/api/bots"), get("/api/overview")]),
    ([bots, overview]) => {
      for (const picker of pickers) picker.offer(bots.filter((bot) => bot.connected && !bot.house));
      fill(
        known,
        botTable(bots, problem, showIssued, () => refresh()),
      );
      fill(
        underWay,
        stoppable(overview, () => refresh()),
        overview.events.length > 0 && card("Events", eventList(overview.events)),
      );
    },
  );
  const addOne = async ({ name }) => showIssued([await post("/api/bots/add", { name })]);
  const addRoster = async ({ roster }) => showIssued(await post("/api/bots/roster", roster));
  setTitle("Organiser");
  fill(
    main,
    h("h1", "Organiser"),
    h(".pair", card("A match", matchForm(pickers[0])), card("An event", eventForm(pickers[1]))),
    underWay,
    h(
      ".split",
      h(".stack", issued, card("Bots", problem, known)),
      h(
        ".stack",
        joinCode(about.join_code),
        card(
          "Personal codes",
          form("Add", addOne, field("One name", h("input", { name: "name", required: true }))),
          form(
            "Upload",
            addRoster,
            field(
              "A roster: a CSV file with a column headed “name”",
              h("input", { name: "roster", type: "file", required: true }),
            ),
          ),
        ),
      ),
    ),
  );
}

function botPicker(about, extra) {
  const game = select("game", Object.keys(about.games));
  const [text, offers] = [
    h("textarea", { name: "bots", rows: 3, required: true, spellcheck: "false" }),
    h(".offers"),
  ];
  let guests = [];
  function offer(connected = guests) {
    guests = connected;
    const remote = guests.filter((bot) => bot.games.includes(game.value)).map((bot) => `@${bot.name}`);
    const entries = about.entries.length ? ["entries/*", ...about.entries] : [];
    const button = (bot) =>
      h(
        "button",
        {
          type: "button",
          title: bot === "@*" && "Everyone who is connected",
          onclick: () => (text.value = [...lines(text.value), bot].join("\n")),
        },
        name(bot),
      );
    fill(
      offers,
      [
        ...extra,
        ...remote.slice(0, MOST_OFFERS),
        ...about.games[game.value],
        ...entries.slice(0, MOST_OFFERS),
      ].map(button),
    );
  }
  game.addEventListener("change", () => offer());
  return { offer, game: field("Game", game), bots: [field("Bots, one a line", text), offers] };
}

const paceChoice = (checked) =>
  h(
    "label.choice",
    h("input", { type: "checkbox", name: "paced", checked }),
    `Play at ${WATCHABLE_PACE} ticks a second, to be watched live`,
  );
const timing = (paced) => ({ pace: paced ? WATCHABLE_PACE : 0 });

function matchForm(picker) {
  async function start({ game, bots, rounds, paced }) {
    const { id } = await post("/api/matches", {
      game,
      bots: lines(bots),
      rounds: optional(rounds),
      timing: timing(paced),
    });
    location.assign(matchLink(id));
  }
  return form(
    "Start the match",
    start,
    h(".fields", picker.game, field("Rounds", count("rounds"))),
    picker.bots,
    paceChoice(true),
  );
}

function eventForm(picker) {
  async function start({ name, game, format, bots, rounds, repeats, paced }) {
    const settings = {
      name,
      game,
      format,
      bots: lines(bots),
      rounds: optional(rounds),
      repeats: optional(repeats),
      timing: timing(paced),
    };
    location.assign(`/event/${(await post("/api/events", settings)).id}`);
  }
  return form(
    "Start the event",
    start,
    h(
      ".fields",
      field("Name", h("input", { name: "name", required: true })),
      field("Format", select("format", FORMATS)),
    ),
    h(".fields", picker.game, field("Rounds", count("rounds")), field("Matches a pairing", count("repeats"))),
    picker.bots,
    paceChoice(false),
  );
}

function stoppable({ playing }, refresh) {
  const problem = h("p.problem", { role: "alert" });
  const own = playing.filter((match) => match.id.startsWith("match-"));
  const stop = (match) =>
    action(
      "Stop",
      problem,
      () => request(`/api/matches/${match.id}`, { method: "DELETE" }).then(refresh),
      "Stop this match? It will not count.",
    );
  const row = (match) =>
    h("li.row", h("a", { href: matchLink(match.id) }, versus(match.players)), stop(match));
  return own.length > 0 && card("Your matches under way", h("ul.rows", own.map(row)), problem);
}

function botTable(bots, problem, showIssued, refresh) {
  if (!bots.length) return quiet("None has joined or been given a code yet.");
  const order = (verb, bot, then, question) =>
    action(
      verb,
      problem,
      () => post(`/api/bots/${verb.toLowerCase()}`, { name: bot.name }).then(then),
      question,
    );
  const orders = (bot) =>
    h(
      ".group",
      bot.connected &&
        order("Kick", bot, refresh, `Disconnect ${bot.name}? It forfeits its matches, and may join again.`),
      bot.access &&
        order(
          "Reissue",
          bot,
          (one) => showIssued([one]),
          `Give ${bot.name} a new token? Its old one stops working.`,
        ),
      bot.access !== "revoked" &&
        !bot.house &&
        order("Revoke", bot, refresh, `Keep ${bot.name} out until its token is reissued?`),
    );
  const state = (bot) =>
    bot.connected ? (bot.house ? "house" : "connected") : bot.access === "revoked" ? "revoked" : "away";
  const columns = [
    ["Bot", (bot) => botLink(bot.name)],
    ["State", (bot) => badge(state(bot))],
    ["Latency", (bot) => bot.latency_ms && `${bot.latency_ms.toFixed(1)} ms`, ".number.wide-only"],
    ["", orders],
  ];
  return table(columns, bots);
}

function issuedTokens(tokens) {
  // A spreadsheet would take a name that starts like a formula for one.
  const cell = (text) => `"${text.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const csv = ["\ufeffname,token", ...tokens.map((one) => `${cell(one.name)},${one.token ?? ""}`), ""].join(
    "\r\n",
  );
  const columns = [
    ["Bot", (one) => name(one.name)],
    ["Token", (one) => (one.token ? h("code", one.token) : h("span.quiet", "keeps the one that it has"))],
  ];
  return card(
    "New tokens",
    quiet("They are shown this once."),
    table(columns, tokens),
    h("button", { onclick: () => save(new Blob([csv]), "tokens.csv") }, "Save as CSV"),
  );
}

function joinCode(code) {
  const [shown, problem] = [h("div", command(code)), h("p.problem", { role: "alert" })];
  const renew = async () => fill(shown, command((await post("/api/join-code")).join_code));
  return card(
    "Join code",
    quiet("Anyone who has it can claim a name."),
    shown,
    problem,
    action("Replace", problem, renew, "Replace the join code? Names already claimed keep their tokens."),
  );
}
