// Refreshes the #live part of a page in place, and says so whenever it has stopped.

const live = () => document.getElementById("live");
const paused = document.getElementById("paused");
const every = Number(live().dataset.every ?? 5000);
let updatedAt = new Date();
let isPressing = false;

function report(trouble) {
  const status = document.getElementById("live-trouble");
  const text = trouble ? `${trouble} This is how things stood at ${updatedAt.toLocaleTimeString("en-GB")}.` : "";
  if (status.textContent !== text) status.textContent = text;
  live().classList.toggle("outdated", Boolean(trouble));
}

const CONTROLS = "a[href], button, input:not([type=hidden]), select, textarea, summary, [tabindex]";

// A control with no id is known by what it does, and never by its place, where another may have moved in.
function identity(control) {
  const action = ["name", "value", "href", "aria-label"].map((name) => control.getAttribute(name));
  return control.id || JSON.stringify([control.tagName, control.closest("form")?.getAttribute("action"), ...action]);
}

function twinOf(control, old, fresh) {
  const alike = (part) => [...part.querySelectorAll(CONTROLS)].filter((each) => identity(each) === identity(control));
  return alike(fresh)[alike(old).indexOf(control)];
}

// The reader keeps their place: the focus, what they have typed or chosen, and how far a table is scrolled.
function replaceWith(fresh) {
  const old = live();
  const frames = (part) => [...part.querySelectorAll(".table-frame")];
  const scrolls = frames(old).map((frame) => frame.scrollLeft);
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const twin = focused && twinOf(focused, old, fresh);
  for (const menu of old.querySelectorAll("select")) {
    const options = [...(twinOf(menu, old, fresh)?.options ?? [])];
    for (const option of options) if (option.value === menu.value) option.selected = true;
  }
  for (const box of old.querySelectorAll("input[id]:not([type=hidden])")) {
    if (box.value !== box.defaultValue) fresh.querySelector(`#${box.id}`)?.replaceWith(box);
  }
  old.replaceWith(fresh);
  frames(fresh).forEach((frame, place) => (frame.scrollLeft = scrolls[place] ?? 0));
  if (!focused) return;
  // A box that was typed in has come along. If the control has gone, Tab goes on from the start of this part.
  const next = [focused, twin].find((each) => each?.isConnected) ?? Object.assign(fresh, { tabIndex: -1 });
  next.focus({ preventScroll: true });
}

async function refresh() {
  if (paused?.checked) return report("Updates are paused.");
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(15000) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = response.ok && page.getElementById("live");
    if (!fresh) return report(response.redirected ? "Not updating: you are signed out." : "Not updating: the site has a fault.");
    // A click is lost if its button is replaced between the press and the release, or while its form is checked.
    if (isPressing || live().querySelector("form[aria-busy]") || paused?.checked) return;
    replaceWith(fresh);
    updatedAt = new Date();
    report("");
  } catch {
    report("Not updating: the site cannot be reached.");
  }
}

async function keepFresh() {
  if ("done" in live().dataset) return;
  if (!document.hidden) await refresh();
  setTimeout(keepFresh, every);
}

setTimeout(keepFresh, every);
paused?.addEventListener("change", refresh);
document.addEventListener("visibilitychange", () => document.hidden || "done" in live().dataset || refresh());
document.addEventListener("pointerdown", ({ button }) => (isPressing = button === 0));
document.addEventListener("keydown", ({ key, target }) => (isPressing = key === " " && target.matches("button")));
for (const name of ["pointerup", "pointercancel", "keyup", "blur"]) window.addEventListener(name, () => (isPressing = false));
