// Forms and buttons that ask the server for something, and say so if it refuses.

import { fill, h } from "./dom.js";

export const field = (label, control) => h("label", label, control);

/** `submit` is given the fields' values by name. */
export function form(label, submit, ...fields) {
  const [problem, button] = [h("p.problem", { role: "alert" }), h("button.primary", label)];
  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    fill(problem);
    try {
      await submit(Object.fromEntries(new FormData(event.target)));
    } catch (error) {
      fill(problem, error.message);
    }
    button.disabled = false;
  }
  return h("form", { onsubmit }, fields, problem, h(".group", button));
}

/** A failure is shown in `problem`. What cannot be undone has a `question` to be asked first. */
export function action(label, problem, act, question) {
  async function onclick() {
    if (question && !confirm(question)) return;
    fill(problem);
    await act().catch((error) => fill(problem, error.message));
  }
  return h("button", { type: "button", onclick }, label);
}
