// The question editor: saving as it is typed, what is said beside each box, and the symbols.

import { obstacle } from "./guard.js";

const PAUSE = 600;
const RETRY = 5000;

function edit(form) {
  const state = document.getElementById("save-state");
  // A page that was sent back with a refusal holds text that is not stored.
  let isUnsaved = "unsaved" in form.dataset;
  let timer = null;
  let sending = Promise.resolve();

  function say(text, hasFailed = false) {
    state.textContent = text;
    state.classList.toggle("failed", hasFailed);
  }

  function show({ notes, overall }) {
    document.getElementById("overall").innerHTML = overall;
    for (const place of form.querySelectorAll(".note")) {
      const name = place.id.replace(/-note$/, "");
      const { html = "", tone = "" } = notes[name] ?? {};
      place.className = `echo note ${tone}`;
      place.innerHTML = html;
      document.getElementById(name).ariaInvalid = String(tone === "unreadable");
    }
  }

  async function send() {
    if (!isUnsaved) return;
    const body = new FormData(form);
    body.delete("picture");
    isUnsaved = false;
    say("Saving…");
    try {
      const reply = await fetch(form.dataset.save, { method: "POST", body, signal: AbortSignal.timeout(30000) });
      const outcome = await reply.json();
      show(outcome);
      // A picture goes only with a button, so one that was held back is still not sent.
      if (!form.elements.picture?.value) document.getElementById("not-sent").hidden = true;
      say(outcome.refusal || (isUnsaved ? "Saving…" : "Draft saved"), Boolean(outcome.refusal));
      isUnsaved ||= Boolean(outcome.refusal);
    } catch {
      isUnsaved = true;
      later(RETRY);
      // Looking for the obstacle also renews the form's token, which a new sign-in changes.
      const trouble = await obstacle(form);
      say("Not saved. Keep this page open. ", true);
      state.insertAdjacentHTML("beforeend", trouble || "It will try again.");
    }
  }

  // One at a time, so that an older text never lands after a newer one.
  const save = () => (sending = sending.then(send));

  function later(wait) {
    clearTimeout(timer);
    timer = setTimeout(save, wait);
  }

  form.addEventListener("input", ({ target }) => {
    if (target.type === "file") return form.querySelector("button").click();
    isUnsaved = true;
    say("Saving…");
    document.getElementById("undo")?.remove();
    later(PAUSE);
  });
  // Sending the form would lose the place in a long page.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("[type=text]")) return;
    event.preventDefault();
    save();
  });
  form.addEventListener("sent", () => {
    clearTimeout(timer);
    isUnsaved = false;
  });
  window.addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

  // The next page must show what was just typed.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[href]:not([href^='#'], [target])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await save();
    location.assign(link.href);
  });
}

function offerSymbols(form, palette) {
  let box = null;
  palette.hidden = false;
  form.addEventListener("focusin", ({ target }) => {
    if (target.matches("textarea, [type=text]")) box = target;
  });
  palette.addEventListener("click", ({ target }) => {
    if (!box || !target.matches("button")) return;
    box.setRangeText(target.textContent, box.selectionStart, box.selectionEnd, "end");
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

const form = document.getElementById("editor");
const palette = document.getElementById("symbols");
if (form) edit(form);
if (palette) offerSymbols(form, palette);

// After something is added, typing starts in its first empty box.
const added = form && document.getElementById(location.hash.slice(1));
const empty = [...(added?.querySelectorAll("textarea, [type=text]") ?? [])].find((box) => !box.value);
window.addEventListener("load", () => added?.matches(".group, .card") && empty?.focus());
