// Finds out who the visitor is, and hands over to the page that the address names.

import { get, signIn, signOut } from "./api.js";
import { card, fill, h, name } from "./dom.js";

const PAGES = {
  "": "home",
  match: "match",
  event: "event",
  bot: "bot",
  matches: "matches",
  projector: "projector",
  organiser: "organiser",
  "sign-in": "sign-in",
};
const STILL_HERE_MS = 5000;

/** A link may carry a token in its fragment, which browsers never send. It is taken out of sight at once. */
async function identify(page) {
  const token = page === "sign-in" ? location.hash.slice(1) : location.hash.match(/^#key=(.+)/)?.[1];
  if (token) history.replaceState(null, "", location.pathname + location.search);
  try {
    const about = await get("/api/about", token ? { token } : {});
    if (token) signIn(token);
    return { ...about, welcomed: Boolean(token) };
  } catch (error) {
    if (error.status !== 401 && error.status !== 429) throw error;
    if (!token) signOut();
    return { ...(await get("/api/about", { token: null })), refusal: token && error.message };
  }
}

function navigation(about, page) {
  const link = (href, text) => h("a", { href, "aria-current": href === `/${page}` && "page" }, text);
  const brand = [h("img", { src: new URL("icon.svg", import.meta.url), alt: "" }), "Fracas"];
  if (about.only) return h("nav", h("span.brand", brand));
  const leave = () => (signOut(), location.assign("/"));
  const visitor = about.organiser
    ? link("/organiser", "Organiser")
    : about.owner_of &&
      h("a", { href: `/bot?${new URLSearchParams({ name: about.owner_of })}` }, name(about.owner_of));
  return h(
    "nav",
    h("a.brand", { href: "/" }, brand),
    h("span.wide-only", link("/projector", "Projector")),
    h("span.gap"),
    !about.local &&
      (visitor ? [visitor, h("button", { onclick: leave }, "Sign out")] : link("/sign-in", "Sign in")),
  );
}

const main = h("main");
try {
  let [, page, id] = location.pathname.split("/").map(decodeURIComponent);
  const about = await identify(page);
  if (about.only) {
    [page, id] = ["match", about.only];
    // Without a terminal, the command that serves this one match ends once nobody is looking.
    const beat = setInterval(() => get("/api/about").catch(() => clearInterval(beat)), STILL_HERE_MS);
  }
  fill(document.body, navigation(about, page), main);
  await (await import(`./${PAGES[page]}.js`)).show(main, about, id);
} catch (error) {
  document.body.append(
    fill(main, card("This page cannot be shown", h("p", { role: "alert" }, error.message))),
  );
}
