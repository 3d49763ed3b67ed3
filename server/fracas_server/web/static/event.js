// An event's page: standings, and its cross-table or bracket.

import { get, keepFresh, post, query } from "./api.js";
import { badge, card, counted, fill, h, name, quiet, setTitle, whole, words } from "./dom.js";
import { action } from "./forms.js";
import { botLink, matchesPlayed, matchLink, pairLink, playingList, progress, resultList } from "./lists.js";
import { points, record, standingsTable } from "./standings.js";

const BRACKETED = ["swiss", "single-elimination", "double-elimination"];
const BLOCK = 20; // Rows and columns of the cross-table at once.
const FIRST_STANDINGS = 100;

export async function show(main, about, id) {
  const path = `/api/events/${encodeURIComponent(id)}`;
  const view = { row: 0, column: 0, most: FIRST_STANDINGS };
  const problem = h("p.problem", { role: "alert" });
  let refresh;
  const change = (changes) => (Object.assign(view, changes), refresh());
  async function load() {
    const table = await get(`${path}/standings`);
    const bracketed = BRACKETED.includes(table.event.format);
    const [layout, overview] = await Promise.all([
      get(
        bracketed
          ? `${path}/bracket`
          : `${path}/cross-table${query({ row: view.row, column: view.column, size: BLOCK })}`,
      ),
      get(`/api/overview${query({ event: id })}`),
    ]);
    return { table, bracketed, layout, overview: { ...overview, events: null }, view };
  }
  function draw({ table, bracketed, layout, overview }) {
    const { event, standings, verdict } = table;
    const order = (verb, question) =>
      action(verb, problem, () => post(`${path}/${verb.toLowerCase()}`).then(refresh), question);
    const open = about.organiser && !about.local && !event.local && !event.closed;
    const orders = open && [
      event.state === "running" && order("Pause"),
      event.state === "paused" && order("Resume"),
      event.state !== "finished" && order("Cancel", "Cancel this event for good? Its results are kept."),
    ];
    const absentees = open ? standings.filter((row) => row.no_shows > 0).slice(0, BLOCK) : [];
    const recall = (row) =>
      action(["Play those of\u00a0", name(row.name)], problem, () =>
        post(`${path}/absentee`, { bot: row.name }).then(refresh),
      );
    const scrolled = [...main.querySelectorAll(".scrolls")].map((one) => one.scrollLeft);
    setTitle(event.name);
    fill(
      main,
      h(
        "header.heading",
        h("div", h("h1", name(event.name)), facts(event)),
        h(
          ".group",
          orders,
          h("a.button", { href: `/projector${query({ event: id })}` }, "Projector"),
          h("a.button", { href: `${path}/standings.csv` }, "CSV"),
        ),
      ),
      problem,
      event.problem && h("p.problem", event.problem),
      absentees.length > 0 && card("Missed matches", h(".group", absentees.map(recall))),
      verdict && card(`Verdict: ${words(verdict.decision)}`, h("p", verdict.reason)),
      card(
        "Standings",
        standingsTable(table, view),
        standings.length > view.most &&
          h(
            "button",
            { onclick: () => change({ most: standings.length }) },
            `Show all ${whole(standings.length)}`,
          ),
      ),
      bracketed
        ? card(event.format === "swiss" ? "Pairings" : "Bracket", bracket(event, layout))
        : crossTable(event, layout, view, change),
      h(
        ".pair",
        overview.playing_total > 0 && card("Playing now", playingList(overview, about)),
        card("Recent results", resultList(overview.recent), h("a", { href: pairLink(id) }, "All matches")),
      ),
    );
    main.querySelectorAll(".scrolls").forEach((one, index) => (one.scrollLeft = scrolled[index] ?? 0));
  }
  refresh = await keepFresh(load, draw);
}

export function facts(event, brief = false) {
  const left =
    event.seconds_left &&
    (event.seconds_left < 90 ? `${whole(event.seconds_left)} s` : `${whole(event.seconds_left / 60)} min`);
  const kind = brief ? [] : [event.game, words(event.format), `${counted(event.rounds, "round")} a match`];
  const parts = [...kind, matchesPlayed(event), left && `about ${left} left`];
  return h(
    ".facts",
    badge(event.state),
    parts.filter(Boolean).join(" · "),
    event.state === "running" && event.total !== null && progress(event.played, event.total),
  );
}

function crossTable(event, { columns, rows, entrants }, view, change) {
  const cell = (bot, met) => {
    if (!met) return h("td");
    const lead = (met.wins - met.losses) / (met.wins + met.draws + met.losses);
    const tint = {
      "--tint": lead > 0 ? "var(--ahead)" : "var(--behind)",
      "--strength": `${45 * Math.abs(lead)}%`,
    };
    return h(
      "td",
      h(
        "a",
        { href: pairLink(event.id, bot, met.rival), title: `${bot} v ${met.rival}`, ...tint },
        record(met),
      ),
    );
  };
  const move = (label, axis, by) =>
    h(
      "button",
      {
        disabled: view[axis] + by < 0 || view[axis] + by >= entrants,
        onclick: () => change({ [axis]: view[axis] + by }),
      },
      label,
    );
  return card(
    "Cross-table",
    quiet("Won, drawn and lost by each row's bot. A cell leads to its replays."),
    h(
      ".scrolls",
      h(
        "table.cross",
        h(
          "thead",
          h(
            "tr",
            h("th"),
            columns.map((one) => h("th", { scope: "col" }, name(one))),
          ),
        ),
        h(
          "tbody",
          rows.map((row) =>
            h(
              "tr",
              h("th", { scope: "row" }, botLink(row.name, event.id)),
              row.cells.map((met) => cell(row.name, met)),
            ),
          ),
        ),
      ),
    ),
    entrants > BLOCK &&
      h(
        ".group",
        move("Up", "row", -BLOCK),
        move("Down", "row", BLOCK),
        move("Left", "column", -BLOCK),
        move("Right", "column", BLOCK),
      ),
  );
}

function bracket(event, stages) {
  const pairing = ({ players, points: won, matches, winner }) => {
    const href =
      matches.length === 1 ? matchLink(matches[0]) : matches.length > 1 && pairLink(event.id, ...players);
    const side = (bot, index) =>
      h(
        bot === winner ? ".side.won" : ".side",
        name(bot),
        h("span", matches.length ? points(won[index]) : ""),
      );
    return h("li", h(href ? "a.pairing" : ".pairing", { href }, players.map(side)));
  };
  const bye = (bot) => h("li", h(".pairing", h(".side", name(bot), h("span", "bye"))));
  const column = (stage) =>
    h("section", h("h3", stage.name), h("ol", stage.byes.map(bye), stage.pairings.map(pairing)));
  return h(".scrolls.bracket", stages.map(column));
}
