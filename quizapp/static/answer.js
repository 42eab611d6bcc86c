// The answer page: autosave, the "read as" echo and the clock.

import { Autosave } from "./autosave.js";
import { ServerClock, runClock } from "./clock.js";
import { moveByKeyboard } from "./keyboard.js";

const ADVICE = {
  400: "Reload the page. Your text is kept.",
  404: "You are signed out. Sign in again in another tab, then reload this page.",
  413: "An answer is far too long. Shorten it.",
  423: "This class is locked until its teacher unlocks it. Keep this page open: it keeps trying.",
  429: "That is too much, too fast. Keep this page open: it keeps trying.",
};

const form = document.getElementById("answers");
const state = document.getElementById("save-state");
const clock = new ServerClock(Number(form.dataset.now));
const times = { started: Number(form.dataset.started), deadline: Number(form.dataset.deadline) };
let leaving = false;
let isSubmitting = false;

function say(text, advice = "", failed = false) {
  for (const [place, words] of [[state, text], [document.getElementById("save-advice"), advice]]) {
    if (place.textContent !== words) place.textContent = words;
  }
  state.classList.toggle("failed", failed);
}

function showEcho(part, { text, unreadable, warning }) {
  const echo = document.getElementById(`echo-${part}`);
  if (!echo) return;
  echo.textContent = text;
  echo.classList.toggle("unreadable", unreadable);
  echo.classList.toggle("warning", warning);
  document.getElementById(`answer-${part}`).ariaInvalid = String(unreadable);
}

const autosave = new Autosave(form, clock, {
  saving() {
    if (!state.classList.contains("failed")) say("Saving…");
  },
  saved(sent, reply, others) {
    // The summary was drawn without the text that has just gone.
    if (others.length && !form.querySelector("[data-part]") && !isSubmitting) return location.reload();
    times.deadline = reply.deadline;
    let advice = "";
    for (const [part, edit] of Object.entries(sent)) {
      const text = reply.newer[part] ?? edit.text;
      form.elements[`seen-${part}`].value = text;
      if (autosave.pending[part]) continue;
      if (text !== edit.text) {
        form.elements[`answer-${part}`].value = text;
        advice = "This page now shows a later answer, from another tab or device.";
      }
      if (reply.echoes[part]) showEcho(part, reply.echoes[part]);
    }
    say(autosave.hasUnsaved ? "Saving…" : "Saved", advice);
  },
  failed(status) {
    say("Not saved", ADVICE[status] ?? "Keep this page open. It keeps your text, and keeps trying.", true);
  },
  closed() {
    leaving = true;
    location.assign(form.dataset.result);
  },
});

if (autosave.othersWaiting().length) autosave.schedule();
else say("Saved");

// On a slow connection, typing can start before this script has arrived.
const leftOver = autosave.leftOver();
for (const part of new Set([...form.querySelectorAll("[data-part]")].map((box) => box.dataset.part))) {
  const text = form.elements[`answer-${part}`].value;
  if (text !== form.elements[`seen-${part}`].value) leftOver[part] = { text };
}
for (const [part, { text, at }] of Object.entries(leftOver)) {
  const box = form.elements[`answer-${part}`];
  if (!box) continue;
  box.value = text;
  autosave.record(part, text, at);
}

form.addEventListener("input", ({ target }) => {
  if (target.dataset.part) autosave.record(target.dataset.part, target.value);
  else autosave.schedule();
});

let lastPressed = null;
form.addEventListener("click", ({ target }) => (lastPressed = target.closest("button") ?? lastPressed));

// The page is left only once the server has every answer, so that a dropped network loses nothing.
form.addEventListener("submit", async (event) => {
  if (leaving) return;
  event.preventDefault();
  // Older browsers do not say which button was pressed, and a form sent without one would be handed in.
  const button = event.submitter ?? lastPressed;
  isSubmitting = true;
  if (await autosave.flush()) {
    leaving = true;
    button.click();
  }
  isSubmitting = false;
});

async function handIn() {
  const freeze = (frozen) => form.querySelectorAll("[data-part]").forEach((box) => (box.readOnly = frozen));
  freeze(true);
  while (!leaving && !(await autosave.flush())) await new Promise((resolve) => setTimeout(resolve, 2000));
  // The server may have just told us of extra time.
  if (leaving || times.deadline * 1000 > clock.now()) return freeze(false);
  leaving = true;
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "anyway" }));
  form.submit();
}

// Homework shows no clock. The server ends it at the close, and the next save says so.
const face = document.getElementById("clock");
if (face) runClock(face, clock, times, handIn);
moveByKeyboard(form);

// A quiet page still reports in, which times the question and brings any change of deadline.
setInterval(() => !leaving && !document.hidden && autosave.flush(), 60000);
document.addEventListener("visibilitychange", () => !leaving && autosave.flush());
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
window.addEventListener("beforeunload", (event) => {
  if (!leaving && state.classList.contains("failed")) event.preventDefault();
});
