// The home page.

import { get, keepFresh } from "./api.js";
import { badge, card, command, fill, h, quiet, setTitle, whole } from "./dom.js";
import { botLink, eventList, playingList, resultList } from "./lists.js";

export async function show(main, about) {
  const [matches, guests] = [h(".stack"), h(".stack")];
  setTitle("Arena");
  await keepFresh(
    () => get("/api/overview"),
    (overview) => {
      fill(
        matches,
        overview.events.length > 0 && card("Events", eventList(overview.events)),
        card("Playing now", playingList(overview, about)),
        card("Recent results", resultList(overview.recent)),
      );
      fill(guests, !about.local && connected(overview));
    },
  );
  fill(main, about.local ? matches : h(".split", matches, h(".stack", joining(about), guests)));
}

function joining(about) {
  const token = about.needs_token ? ` --token ${about.join_code ?? "JOIN-CODE"}` : "";
  const address = /^[\w.:/-]+$/.test(about.address) ? about.address : `"${about.address}"`;
  return card(
    "Join in",
    h("p", "Make a bot:"),
    command("fracas new mine"),
    h("p", "Bring it here:"),
    command(`fracas run mine --server ${address}${token}`),
    about.needs_token &&
      quiet(
        about.join_code
          ? "You see the join code because you are the organiser."
          : "The organiser has the join code.",
      ),
  );
}

function connected({ bots, bots_total }) {
  const row = (bot) =>
    h(
      "li.row",
      h("span", botLink(bot.name)),
      bot.house && badge("house"),
      badge(bot.playing ? "playing" : "waiting"),
    );
  return card(
    bots_total ? `Connected: ${whole(bots_total)}` : "Connected",
    bots.length ? h("ul.rows", bots.map(row)) : quiet("Nobody yet."),
    bots_total > bots.length && quiet(`and ${whole(bots_total - bots.length)} more`),
  );
}
