// The match page.

import { get, query, request, save, sleep } from "./api.js";
import {
  badge,
  card,
  copyButton,
  counted,
  decimal,
  fill,
  h,
  icon,
  name,
  quiet,
  scored,
  setTitle,
  table,
  whole,
  words,
} from "./dom.js";
import { Eye } from "./eye.js";
import { versus } from "./lists.js";
import { SPEEDS } from "./playback.js";
import { replayPath, Theatre } from "./theatre.js";
import { Timeline } from "./timeline.js";

const LEAP = 30;
const KEYS = (mark) => [
  ["Space", "play or pause"],
  ["← →", `one tick; ${LEAP} with Shift`],
  ["↑ ↓", "faster, slower"],
  ["P N", `previous, next ${mark}`],
  ["[ ]", "previous, next round"],
  ["Home End", "start, end"],
  ["F", "full screen"],
];

export async function show(main, about, id) {
  const programme = await load(main, id);
  const names = programme.footage?.players ?? programme.result?.map((one) => one.name) ?? [];
  setTitle(names.length && names.length <= 4 ? names.join(" v ") : "Match");
  if (programme.footage) return play(main, programme);
  const heading = programme.state === "withheld" ? "Not shown yet" : "No replay";
  fill(
    main,
    h("h1", names.length ? versus(names) : "Match"),
    card(heading, h("p", programme.why_not)),
    outcome(programme),
  );
  if (programme.state === "withheld") {
    await sleep(5000);
    return show(main, about, id);
  }
}

/** A match that was started a moment ago may still be waiting for its bots. */
async function load(main, id) {
  for (;;) {
    const programme = await get(replayPath(id));
    if (programme.state !== "waiting") return programme;
    fill(main, card("About to start", h("p", programme.why_not)));
    await sleep(500);
  }
}

function outcome({ result }) {
  if (!result) return null;
  const ranked = result.toSorted((one, other) => one.rank - other.rank);
  const columns = [
    ["#", (one) => one.rank, ".number"],
    ["Bot", (one) => [name(one.name), " ", one.outcome !== "ok" && badge(one.outcome, "forfeit")]],
    ["Score", (one) => scored(one.score), ".number"],
    ["Rounds won", (one) => whole(one.wins), ".number"],
    ["Missed ticks", (one) => whole(one.missed_ticks), ".number"],
    ...Object.keys(ranked[0]?.stats ?? {}).map((key) => [
      words(key),
      (one) => decimal(one.stats[key]),
      ".number",
    ]),
  ];
  const forfeits = ranked
    .filter((one) => one.reason)
    .map((one) =>
      card(
        ["Why ", name(one.name), " forfeited"],
        h("p", one.reason),
        one.log.length > 0 && [quiet("The last lines that it printed:"), h("pre", one.log.join("\n"))],
      ),
    );
  return [forfeits, card("Result", table(columns, ranked))];
}

function play(main, programme) {
  const theatre = new Theatre(programme);
  const { footage } = programme;
  const { playback, reel } = theatre;
  const mark = footage.film.marks.at(-1) ?? "mark";
  const eye = (theatre.eye = new Eye(theatre.path, footage, () => theatre.wake()));
  const actions = actionsOf(theatre, () =>
    document.fullscreenElement ? document.exitFullscreen() : screen.requestFullscreen?.(),
  );
  const button = (label, picture, action) =>
    h("button.square", { "aria-label": label, title: label, onclick: () => action() }, icon(picture));
  const toggle = h("button.square.primary", { onclick: actions.toggle });
  const live = h("button.live", { onclick: () => theatre.act(() => playback.follow()) }, "Live");
  const setSpeed = () =>
    theatre.act(() => Object.assign(playback, { speed: Number(speed.value), following: false }));
  const speed = h(
    "select",
    { "aria-label": "Speed", onchange: setSpeed },
    SPEEDS.map((one) => h("option", { value: one }, `${one}×`)),
  );
  const linkTo = (frame) =>
    location.pathname + query({ round: frame && frame.round + 1, tick: frame?.tick, eye: eye.seat?.seat });
  const controls = h(
    ".controls",
    h(
      ".group",
      button(`Previous ${mark}`, "previous", actions.previousMark),
      button("Step back", "back", actions.back),
      toggle,
      button("Step forward", "forward", actions.forward),
      button(`Next ${mark}`, "next", actions.nextMark),
    ),
    h(".group", speed, live),
    theatre.clock,
    h(".group.wide-only", Timeline.legend(footage.film.marks)),
    h(
      ".group",
      copyButton("Copy link", () => location.origin + linkTo(reel.frame(playback.row))),
      document.fullscreenEnabled && button("Full screen", "expand", actions.fullScreen),
    ),
  );
  const [facts, below] = [h(".facts"), h(".below")];
  const aside = h(
    "aside",
    h("header", h("h1", versus(footage.players)), facts),
    theatre.scoreboard.element,
    eye.element,
  );
  const screen = h(".screen", h(".arena", theatre.stage, theatre.timeline.element, controls), aside);
  main.classList.add("full");
  fill(main, screen, below);

  function showFacts() {
    const event = /^(\d+)-\d+$/.exec(programme.id)?.[1];
    const download = async () =>
      save(await (await request(`${theatre.path}/file`)).blob(), `${programme.id}.fracas`);
    const forfeited = programme.result?.some((one) => one.reason);
    fill(
      facts,
      playback.live && badge("live"),
      footage.game,
      " · ",
      counted(footage.rounds, "round"),
      event && [" · ", h("a", { href: `/event/${event}` }, "its event")],
      forfeited && [" · ", h("a", { href: "#result" }, "why it forfeited")],
    );
    const file =
      footage.seed &&
      card(
        "Replay",
        h("p", "Seed ", h("code", footage.seed)),
        h("button", { onclick: download }, "Download"),
      );
    const keys = h(
      "section.card.wide-only",
      h("h2", "Keys"),
      h(
        "dl.keys",
        KEYS(mark).map(([key, what]) =>
          h(
            "div",
            h(
              "dt",
              key.split(" ").map((one) => h("kbd", one)),
            ),
            h("dd", what),
          ),
        ),
      ),
    );
    fill(below, h(".stack", { id: "result" }, outcome(programme)), h(".pair", keys, file));
    live.hidden = !playback.live;
  }
  let remembering;
  theatre.addEventListener("result", showFacts);
  theatre.addEventListener("panels", ({ detail: frame }) => {
    const label = playback.playing ? "Pause" : "Play";
    if (toggle.ariaLabel !== label)
      fill(Object.assign(toggle, { ariaLabel: label, title: label }), icon(label.toLowerCase()));
    if (speed.value !== String(playback.speed) && document.activeElement !== speed)
      speed.value = playback.speed;
    live.ariaPressed = playback.following;
    clearTimeout(remembering); // Browsers limit how often an address may change.
    if (!playback.playing)
      remembering = setTimeout(
        () => history.replaceState(null, "", linkTo(playback.ended ? null : frame)),
        300,
      );
  });
  showFacts();
  listenToKeys(actions);
  openLink(theatre, new URLSearchParams(location.search));
}

function actionsOf(theatre, fullScreen) {
  const { playback, reel } = theatre;
  const greatest = 1 << (reel.film.marks.length - 1);
  const marked = () => reel.marks.filter(([, bits]) => bits & greatest).map(([row]) => row);
  const before = (rows) => rows.findLast((row) => row < playback.row) ?? 0;
  const after = (rows) => rows.find((row) => row > playback.row) ?? playback.row;
  const changeSpeed = (by) =>
    Object.assign(playback, {
      speed: SPEEDS[SPEEDS.indexOf(playback.speed) + by] ?? playback.speed,
      following: false,
    });
  const changes = {
    toggle: () => playback.toggle(),
    back: (far) => playback.step(far ? -LEAP : -1),
    forward: (far) => playback.step(far ? LEAP : 1),
    previousMark: () => playback.step(before(marked()) - playback.row),
    nextMark: () => playback.step(after(marked()) - playback.row),
    previousRound: () =>
      playback.seek(reel.roundStarts[Math.max((reel.frame(playback.row)?.round ?? 0) - 1, 0)]),
    nextRound: () => playback.seek(after(reel.roundStarts)),
    start: () => playback.seek(0),
    end: () => (playback.live ? playback.follow() : playback.step(playback.last)),
    faster: () => changeSpeed(1),
    slower: () => changeSpeed(-1),
    fullScreen,
  };
  return Object.fromEntries(
    Object.entries(changes).map(([key, change]) => [key, (far) => theatre.act(() => change(far))]),
  );
}

function listenToKeys(actions) {
  const bound = {
    " ": actions.toggle,
    arrowleft: actions.back,
    arrowright: actions.forward,
    arrowup: actions.faster,
    arrowdown: actions.slower,
    p: actions.previousMark,
    n: actions.nextMark,
    "[": actions.previousRound,
    "]": actions.nextRound,
    home: actions.start,
    end: actions.end,
    f: actions.fullScreen,
  };
  // A control that was clicked gives the keys back. One that was reached by Tab keeps those that work it.
  let pointed = false;
  addEventListener("pointerdown", () => (pointed = true));
  addEventListener("keydown", (event) => {
    pointed &&= event.key !== "Tab";
    const own =
      !pointed && (event.target.matches("select") || (event.key === " " && event.target.matches("button")));
    const action = bound[event.key.toLowerCase()];
    if (!action || own || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event.shiftKey);
  });
}

/** Each round's start takes a row of its own, at the tick that the last round ended on. */
async function openLink(theatre, link) {
  const { reel, playback, eye } = theatre;
  if (link.has("eye")) eye.choose(link.get("eye"));
  if (!link.has("tick")) return;
  const tick = Number(link.get("tick"));
  playback.playing = false;
  if (!link.has("round")) await reel.outline();
  const round = link.has("round")
    ? Number(link.get("round")) - 1
    : reel.roundStarts.findLastIndex((row, index) => row - index <= tick);
  theatre.act(() => playback.seek(tick + Math.max(round, 0)));
}
