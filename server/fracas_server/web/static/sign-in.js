// Signs in an owner, who comes by a link, or the organiser, who types a token.

import { get, query, signIn } from "./api.js";
import { fill, h, quiet, setTitle } from "./dom.js";
import { field, form } from "./forms.js";

const proceed = (about) =>
  location.replace(about.organiser ? "/organiser" : `/bot${query({ name: about.owner_of })}`);

export async function show(main, about) {
  if (about.welcomed) return proceed(about);
  async function submit({ token }) {
    const known = await get("/api/about", { token: token.trim() });
    signIn(token.trim());
    proceed(known);
  }
  setTitle("Sign in");
  addEventListener("hashchange", () => location.reload());
  fill(
    main,
    h(
      "section.card.narrow",
      h("h1", "Sign in"),
      about.refusal &&
        h(
          "p.problem",
          { role: "alert" },
          "That link no longer works. Join again with your bot for a new one.",
        ),
      form(
        "Sign in",
        submit,
        field(
          "The organiser's token",
          h("input", {
            name: "token",
            type: "password",
            autocomplete: "current-password",
            required: true,
            pattern: ".*\\S.*",
            autofocus: true,
          }),
        ),
      ),
      quiet(h("code", "fracas admin codes"), " prints it, on the server."),
      quiet(
        "A bot's owner needs no token: open the link that ",
        h("code", "fracas run"),
        " prints when the bot joins.",
      ),
    ),
  );
}
