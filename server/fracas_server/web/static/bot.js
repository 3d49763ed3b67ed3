// A bot's page: its rating over time and its record by rival in one event, and its other matches.

import { get, keepFresh, query } from "./api.js";
import { card, fill, h, name, ordinal, quiet, setTitle, svg, table, whole } from "./dom.js";
import { botLink, eventList, pairLink, playingList, resultList } from "./lists.js";
import { record, share, signed, span } from "./standings.js";

export async function show(main, about) {
  const { name: bot = "", event: chosen } = Object.fromEntries(new URLSearchParams(location.search));
  setTitle(bot);
  async function load() {
    const overview = await get(`/api/overview${query({ bot })}`);
    const id = chosen ?? overview.events[0]?.id;
    const path = `/api/events/${encodeURIComponent(id)}`;
    const [event, report] = id
      ? await Promise.all([get(path), get(`${path}/bot${query({ name: bot })}`)])
      : [];
    return { overview, event, report };
  }
  await keepFresh(load, ({ overview, event, report }) => {
    const others = overview.events.filter((one) => one.id !== event?.id);
    const own = about.owner_of?.toLowerCase() === bot.toLowerCase();
    fill(
      main,
      h(
        "header",
        h("h1", name(bot)),
        event && h(".facts", "in ", h("a", { href: `/event/${event.id}` }, name(event.name))),
      ),
      own &&
        quiet(
          "This is your bot. Open one of its matches and choose it under Bot's eye, to see what it sensed, ordered and printed.",
        ),
      report && inEvent(bot, event, report),
      h(
        ".pair",
        overview.playing_total > 0 && card("Playing now", playingList(overview, about)),
        (overview.recent.length > 0 || !event) && card("Matches outside events", resultList(overview.recent)),
        others.length > 0 &&
          card(
            "Other events",
            eventList(others, (one) => query({ name: bot, event: one.id })),
          ),
      ),
    );
  });
}

function inEvent(bot, event, { standing, rivals, history }) {
  const figure = (title, value, note) => card(title, h("strong", value), note && quiet(note));
  const bar = (met) =>
    h(
      ".record",
      [
        [met.wins, "--ahead"],
        [met.draws, "--quiet"],
        [met.losses, "--behind"],
      ].map(([count, tint]) => h("i", { "--count": count, "--tint": `var(${tint})` })),
    );
  const columns = [
    ["Rival", (met) => botLink(met.rival, event.id)],
    ["W–D–L", (met) => h("a", { href: pairLink(event.id, bot, met.rival) }, record(met)), ".number"],
    ["", bar, ".stretch"],
  ];
  return [
    h(
      ".figures",
      figure("Place", ordinal(standing.rank), `of ${whole(event.entrants)}`),
      figure(
        "Rating",
        standing.rating ? signed(standing.rating.elo) : "–",
        standing.rating && span(standing.rating),
      ),
      figure(
        "Won–drawn–lost",
        record(standing),
        h("a", { href: pairLink(event.id, bot) }, "All its matches"),
      ),
      figure(
        "Score share",
        share(standing.share),
        standing.forfeits > 0 && `${whole(standing.forfeits)} forfeited`,
      ),
    ),
    h(
      ".split",
      card(
        "Rating over time",
        history.length
          ? [chart(history), quiet("With its 95% interval, by matches played in the event.")]
          : quiet("It has no rated match yet."),
      ),
      card("Record by rival", table(columns, rivals)),
    ),
  ];
}

function chart(history) {
  const [width, height, left, edge, bottom] = [Math.min(innerWidth - 60, 680), 280, 52, 14, 26];
  const [low, high] = [
    Math.min(0, ...history.map((one) => one.rating.low)),
    Math.max(1, ...history.map((one) => one.rating.high)),
  ];
  const last = history.at(-1).matches;
  const x = (matches) => left + ((width - left - edge) * matches) / last;
  const y = (elo) => edge + ((height - edge - bottom) * (high - elo)) / (high - low);
  const line = (figure) => history.map(({ matches, rating }) => `${x(matches)},${y(rating[figure])}`);
  const step = [10, 25, 50, 100, 250, 500, 1000].find((one) => (high - low) / one < 7) ?? 2500;
  const levels = Array.from({ length: 8 }, (_, index) => step * (Math.ceil(low / step) + index)).filter(
    (elo) => elo <= high,
  );
  return svg(
    "svg.chart",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Rating over time" },
    levels.map((elo) => [
      svg("line", { x1: left, x2: width - edge, y1: y(elo), y2: y(elo) }),
      svg("text", { x: left - 8, y: y(elo) + 4, "text-anchor": "end" }, signed(elo)),
    ]),
    [0, Math.round(last / 2), last].map((matches, index) =>
      svg(
        "text",
        { x: x(matches), y: height - 6, "text-anchor": ["start", "middle", "end"][index] },
        whole(matches),
      ),
    ),
    svg("polygon", { points: [...line("high"), ...line("low").reverse()].join(" ") }),
    svg("polyline", { points: line("elo").join(" ") }),
    history.map(({ matches, rating }) =>
      svg(
        "circle",
        { cx: x(matches), cy: y(rating.elo), r: 3 },
        svg("title", `${signed(rating.elo)} (${span(rating)})`),
      ),
    ),
  );
}
