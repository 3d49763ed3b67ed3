// Shows one match after another, with standings beside them, and needs nobody at the keyboard.

import { get, goAnonymous, keepFresh, query, sleep, whenVisible } from "./api.js";
import { badge, card, fill, h, name, quiet, setTitle } from "./dom.js";
import { facts } from "./event.js";
import { resultList, versus } from "./lists.js";
import { standingsTable } from "./standings.js";
import { replayPath, Theatre } from "./theatre.js";

const SPEED = 2;
const VERDICT_MS = 4000;
const LONGEST_MS = 120_000; // For one match, unless matches are shown whole.
const INTERLUDE_MS = 4000;
const TOOLS_MS = 3000;
const MOST_STANDINGS = 16;

export async function show(main, about) {
  const settings = Object.fromEntries(new URLSearchParams(location.search));
  const secrets = about.organiser && "withheld" in settings;
  if (!secrets) goAnonymous(); // The whole room can see this screen, bots' authors included.
  const [arena, scores, standings] = [h(".arena"), h("div"), h(".stack")];
  let skip = () => {};
  const screen = h(
    ".screen.projector",
    arena,
    h("aside", scores, standings),
    tools(about, settings, () => skip()),
  );
  setTitle("Projector");
  await keepFresh(
    () => loadStandings(settings.event),
    (loaded) => fill(standings, beside(loaded)),
  );
  main.classList.add("full");
  fill(main, screen);
  restTools(screen);

  const shown = new Map(); // By match id, when it was last chosen.
  for (;;) {
    await whenVisible();
    const programme = await choose(settings.event, secrets, shown).catch(() => null);
    if (!programme) {
      fill(scores);
      fill(
        arena,
        h(
          ".interlude",
          h("h1", "Waiting for a match"),
          about.address && quiet("Bots join at ", h("code", about.address)),
        ),
      );
      await sleep(INTERLUDE_MS);
      continue;
    }
    const theatre = new Theatre(programme);
    const title = h(
      "h1",
      programme.state === "live" && [badge("live"), " "],
      versus(programme.footage.players),
    );
    fill(arena, h("header.heading", title, theatre.clock), theatre.stage, theatre.timeline.element);
    fill(scores, theatre.scoreboard.element);
    await Promise.race([present(theatre, "whole" in settings), new Promise((resolve) => (skip = resolve))]);
    theatre.close();
  }
}

/** A recorded match is joined at its last round, which leads up to the result. */
async function present(theatre, whole) {
  const { playback, reel } = theatre;
  const ended = new Promise((resolve) => theatre.addEventListener("ended", resolve)).then(() =>
    sleep(VERDICT_MS),
  );
  const failed = new Promise((resolve) => theatre.addEventListener("failed", resolve));
  if (!playback.following) playback.speed = SPEED;
  if (!whole && !playback.live)
    reel.outline().then(() => theatre.act(() => playback.seek(reel.roundStarts.at(-1))));
  await Promise.race(whole ? [ended, failed] : [ended, failed, sleep(LONGEST_MS)]);
}

/** A live match if there is one to follow; else new results; else a match of the event, at random. */
async function choose(event, secrets, shown) {
  const overview = await get(`/api/overview${query({ event })}`);
  const live = overview.playing.filter((match) => match.pace && (secrets || !match.ranked));
  let played = overview.recent.filter((match) => secrets || !match.withheld);
  const older = overview.events.find(
    (one) => one.played > overview.recent.length && (!event || String(one.id) === event),
  );
  if (older && (older.state !== "running" || played.every(({ id }) => shown.has(id)))) {
    const offset = Math.floor(Math.random() * older.played);
    const { items } = await get(`/api/events/${older.id}/matches${query({ offset, limit: 8 })}`);
    const picked = items.filter((match) => secrets || match.seed !== null);
    const apart = ({ id }) => !id.startsWith(`${older.id}-`);
    played = [...played.filter(apart), ...picked, ...played];
  }
  const longestAgo = (matches) =>
    matches.toSorted((one, other) => (shown.get(one.id) ?? 0) - (shown.get(other.id) ?? 0));
  for (const { id } of [...longestAgo(live), ...longestAgo(played)].slice(0, 8)) {
    shown.set(id, Date.now());
    if (shown.size > 1000) shown.delete(shown.keys().next().value);
    const programme = await get(replayPath(id)).catch(() => null);
    if (programme?.footage) return programme;
  }
  return null;
}

async function loadStandings(event) {
  const { events, recent } = await get(`/api/overview${query({ event })}`);
  const id = event ?? (events.find((one) => one.state === "running") ?? events[0])?.id;
  return id ? { table: await get(`/api/events/${encodeURIComponent(id)}/standings`) } : { recent };
}

function beside({ table, recent }) {
  if (!table) return card("Recent results", resultList(recent));
  return h(
    "section.card",
    h("h1", name(table.event.name)),
    facts(table.event, true),
    standingsTable(table, { brief: true, most: MOST_STANDINGS }),
  );
}

function tools(about, settings, skip) {
  const choice = (key, label) => {
    const onchange = () => location.replace(query({ ...settings, [key]: key in settings ? null : "" }));
    return h("label.choice", h("input", { type: "checkbox", checked: key in settings, onchange }), label);
  };
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return h(
    ".tools.group",
    choice("whole", "Whole matches"),
    about.organiser && choice("withheld", "Withheld ones too"),
    h("button", { onclick: skip }, "Next"),
    document.fullscreenEnabled && h("button", { onclick: fullScreen }, "Full screen"),
    h("a.button", { href: settings.event ? `/event/${encodeURIComponent(settings.event)}` : "/" }, "Leave"),
  );
}

function restTools(screen) {
  let timer;
  const stir = () => {
    screen.classList.remove("resting");
    clearTimeout(timer);
    timer = setTimeout(() => screen.classList.add("resting"), TOOLS_MS);
  };
  for (const kind of ["pointermove", "pointerdown"]) addEventListener(kind, stir);
  stir();
}
