// Lists of matches and events, which several pages show.

import { query } from "./api.js";
import { badge, counted, h, name, quiet, scored, whole, words } from "./dom.js";

const MOST_NAMES = 4;

export const matchLink = (id) => `/match/${encodeURIComponent(id)}`;
export const botLink = (bot, event) => h("a", { href: `/bot${query({ name: bot, event })}` }, name(bot));
export const pairLink = (event, bot, rival) => `/matches${query({ event, bot, rival })}`;

const joined = (sides) => sides.map((side, index) => [index > 0 && h("span.quiet", " v "), side]);
export const versus = (names) =>
  names.length > MOST_NAMES ? counted(names.length, "bot") : joined(names.map(name));

export const progress = (done, total) =>
  h(".progress", { "--done": `${(100 * done) / Math.max(total, 1)}%` });
const rows = (items, row, none) =>
  items.length
    ? h(
        "ul.rows",
        items.map((item) => h("li", row(item))),
      )
    : quiet(none);

export function playingList({ playing, playing_total }, about) {
  const row = (match) => {
    const open = about.organiser || !match.ranked;
    return h(
      open ? "a.row" : ".row",
      { href: open && matchLink(match.id), title: !open && "A ranked match is shown once it has ended." },
      h("span", versus(match.players)),
      h("span.quiet", `round ${match.round + 1} of ${whole(match.rounds)}`),
      open ? badge("watch", "live") : badge("ranked"),
    );
  };
  const more = playing_total - playing.length;
  return [rows(playing, row, "Nothing at the moment."), more > 0 && quiet(`and ${whole(more)} more`)];
}

export function resultList(matches, none = "None yet.") {
  const side = (one) =>
    h(
      one.rank === 1 && one.outcome === "ok" ? "span.side.won" : "span.side",
      name(one.name),
      " ",
      one.outcome === "ok" ? h("b", scored(one.score)) : badge(one.outcome, "forfeit"),
    );
  const row = (match) => {
    const ranked = match.players.toSorted((one, other) => one.rank - other.rank);
    const ended = new Date(1000 * (match.ended ?? match.started + match.seconds));
    const today = ended.toDateString() === new Date().toDateString();
    return h(
      "a.row",
      { href: matchLink(match.id) },
      h(
        "span",
        ranked.length > MOST_NAMES
          ? [side(ranked[0]), h("span.quiet", ` and ${ranked.length - 1} more`)]
          : joined(ranked.map(side)),
      ),
      (match.withheld || match.seed === null) && badge("withheld"),
      h("span.quiet", ended.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "medium" })),
    );
  };
  return rows(matches, row, none);
}

export const matchesPlayed = ({ played, total }) =>
  total === null || played === total
    ? counted(played, "match", "matches")
    : `${whole(played)} of ${whole(total)} matches`;

export function eventList(events, href = (event) => `/event/${event.id}`) {
  const row = (event) =>
    h(
      "a.row",
      { href: href(event) },
      h(
        "span",
        h("strong", name(event.name)),
        h("span.quiet", ` ${words(event.format)}, ${counted(event.entrants, "bot")}`),
      ),
      h("span.quiet.wide-only", matchesPlayed(event)),
      event.state === "running" && event.total !== null && progress(event.played, event.total),
      badge(event.state),
    );
  return rows(events, row, "None yet.");
}
