// Talks to the server. The token of whoever has signed in goes in a header, and is never in an address.

const KEY = "fracas-token";
const QUICKEST_POLL_MS = 1500;
const SLOWEST_POLL_MS = 10_000;
let anonymous = false;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const signIn = (token) => localStorage.setItem(KEY, token);
export const signOut = () => localStorage.removeItem(KEY);
export const query = (fields) =>
  `?${new URLSearchParams(Object.entries(fields).filter(([, value]) => value != null))}`;

/** From now on this page sees only what anyone may. */
export function goAnonymous() {
  anonymous = true;
}

export async function whenVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

/** Throws an error with the server's explanation and its `status`. */
export async function request(
  path,
  { token = anonymous ? null : localStorage.getItem(KEY), ...options } = {},
) {
  const headers = token ? { Authorization: `Bearer ${token.replace(/[^ -~]/g, "")}` } : {};
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail ?? `The server answered ${response.status}.`), {
    status: response.status,
  });
}

export const get = async (path, options) => (await request(path, options)).json();

/** A file goes as it is, and anything else as JSON. */
export async function post(path, body) {
  const text = await (
    await request(path, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) })
  ).text();
  return text && JSON.parse(text);
}

export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Redrawing replaces elements, which must not cost anyone a click or the keyboard's place. */
async function undisturbed(redraw) {
  const controls = () => [...document.querySelectorAll("a, button")];
  while (document.querySelector(":is(a, button):active")) await sleep(100);
  const [focused, place] = [document.activeElement, controls().indexOf(document.activeElement)];
  redraw();
  if (focused && !focused.isConnected) controls()[place]?.focus({ preventScroll: true });
}

/**
 * Shows what `load` gives, now and whenever it changes. It asks less and less often while nothing does, and not
 * at all while the page is hidden. Gives a function that makes it ask at once.
 */
export async function keepFresh(load, show) {
  let [shown, wake] = [null, () => {}];
  const refresh = async () => {
    const loaded = await load();
    const changed = JSON.stringify(loaded) !== shown;
    if (changed) await undisturbed(() => show(loaded));
    shown = JSON.stringify(loaded);
    return changed;
  };
  await refresh();
  (async () => {
    for (let wait = QUICKEST_POLL_MS; ;) {
      const woken = await Promise.race([sleep(wait), new Promise((resolve) => (wake = resolve))]);
      await whenVisible();
      const changed = await refresh().catch(() => null);
      document.body.classList.toggle("cut-off", changed === null);
      wait = changed || woken ? QUICKEST_POLL_MS : Math.min(1.5 * wait, SLOWEST_POLL_MS);
    }
  })();
  return () => wake(true);
}
