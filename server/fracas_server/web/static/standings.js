// An event's standings, with each rating's interval drawn to one scale.

import { badge, counted, h, scored, table, whole } from "./dom.js";
import { botLink } from "./lists.js";

const SIGNED = new Intl.NumberFormat("en", {
  signDisplay: "exceptZero",
  maximumFractionDigits: 0,
  roundingMode: "halfEven",
});
export const signed = (number) => SIGNED.format(number).replace("-", "−");
export const points = (number) => number.toLocaleString("en", { maximumFractionDigits: 1 });
export const share = (fraction) => (fraction === null ? "–" : `${(100 * fraction).toFixed(1)}%`);
export const record = ({ wins, draws, losses }) => [wins, draws, losses].map(whole).join("–");
export const span = (rating) => `${signed(rating.low)} to ${signed(rating.high)}`;

/** `brief` is for a projector. */
export function standingsTable({ event, standings }, { brief = false, most = Infinity } = {}) {
  const shown = standings.slice(0, most);
  const ends = shown.flatMap(({ rating }) => (rating ? [rating.low, rating.high] : []));
  const [low, high] = [Math.min(-1, ...ends), Math.max(1, ...ends)];
  const at = (elo) => `${2 + (96 * (elo - low)) / (high - low)}%`;
  const interval = ({ rating }) =>
    rating &&
    h(".interval", {
      title: span(rating),
      "--zero": at(0),
      "--low": at(rating.low),
      "--high": at(rating.high),
      "--elo": at(rating.elo),
    });
  const forfeits = (row) =>
    !brief && row.forfeits > 0 && [" ", badge(counted(row.forfeits, "forfeit"), "forfeit")];
  const columns = [
    ["#", (row) => row.rank, ".number"],
    ["Bot", (row) => [botLink(row.name, event.id), forfeits(row)]],
    event.format !== "ladder" && ["Points", (row) => h("strong", points(row.points)), ".number"],
    !brief && ["W–D–L", record, ".number"],
    !brief &&
      event.format === "swiss" && ["Buchholz", (row) => points(row.buchholz ?? 0), ".number.wide-only"],
    !brief && ["Score", (row) => scored(row.score), ".number.wide-only"], // It breaks ties.
    !brief && ["Share", (row) => share(row.share), ".number.wide-only"],
    [
      "Rating",
      ({ rating }) =>
        rating
          ? [signed(rating.elo), h("small.narrow-only.quiet", `± ${whole((rating.high - rating.low) / 2)}`)]
          : "–",
      ".number",
    ],
    !brief && ["95% interval", ({ rating }) => rating && h("span.quiet", span(rating)), ".number.wide-only"],
    ["", interval, ".stretch.wide-only"],
  ];
  return table(columns.filter(Boolean), shown);
}
