// An event's matches: all of them, or one bot's, or one pair's.

import { get, keepFresh, query } from "./api.js";
import { card, counted, fill, h, name, setTitle, whole } from "./dom.js";
import { resultList, versus } from "./lists.js";

const PAGE = 50;

export async function show(main) {
  const { event, bot, rival, offset = 0 } = Object.fromEntries(new URLSearchParams(location.search));
  const path = `/api/events/${encodeURIComponent(event)}`;
  const summary = await get(path);
  const names = [bot, rival].filter(Boolean);
  const turn = (label, to) => h("a.button", { href: query({ event, bot, rival, offset: to }) }, label);
  setTitle(names.join(" v ") || summary.name);
  await keepFresh(
    () => get(`${path}/matches${query({ bot, rival, offset, limit: PAGE })}`),
    ({ items, offset, total }) =>
      fill(
        main,
        h(
          "header",
          h("h1", names.length ? versus(names) : "All matches"),
          h(
            ".facts",
            counted(total, "match", "matches"),
            " in ",
            h("a", { href: `/event/${summary.id}` }, name(summary.name)),
          ),
        ),
        card(
          total > PAGE && `${whole(offset + 1)} to ${whole(offset + items.length)}`,
          resultList(items),
          total > PAGE &&
            h(
              ".group",
              offset > 0 && turn("Earlier", Math.max(offset - PAGE, 0)),
              offset + PAGE < total && turn("Later", offset + PAGE),
            ),
        ),
      ),
  );
}
