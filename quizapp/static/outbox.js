// Edits that the server does not have yet. They stay in this browser's storage, by the address that saves them, so
// that any later page can send them.

const PREFIX = "unsaved:";
// On a shared computer, an edit may belong to somebody who never signs in here again.
const KEPT_MS = 30 * 24 * 3600 * 1000;

// Storage may be turned off. An answer page then still holds its own text.
export function unsent(address) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + address)) ?? {};
  } catch {
    return {};
  }
}

function store(address, edits) {
  try {
    if (Object.keys(edits).length) localStorage.setItem(PREFIX + address, JSON.stringify(edits));
    else localStorage.removeItem(PREFIX + address);
  } catch {}
}

export function waitingAddresses() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export function hold(address, part, edit) {
  store(address, { ...unsent(address), [part]: edit });
}

// Only these very edits go, since this tab or another may have made later ones.
function drop(address, edits) {
  const kept = Object.entries(unsent(address)).filter(([part, { at }]) => edits[part]?.at !== at);
  store(address, Object.fromEntries(kept));
}

// Resolves to the status, which is 0 if the server gave none, and the reply.
export async function send(address, edits, choices = {}) {
  const body = new URLSearchParams({ csrf_token: document.querySelector("[name=csrf-token]").content, ...choices });
  for (const [part, { text, at }] of Object.entries(edits)) {
    body.set(`answer-${part}`, text);
    body.set(`edited-${part}`, at);
  }
  try {
    const response = await fetch(address, { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout(10000) });
    const reply = response.ok || response.status === 409 ? await response.json() : null;
    // A closed attempt keeps the text too, for its teacher.
    const isAbandoned = response.status === 404 && Object.values(edits).every(({ at }) => Date.now() - at > KEPT_MS);
    if (reply || isAbandoned) drop(address, edits);
    return { status: response.status, reply };
  } catch {
    return { status: 0, reply: null };
  }
}
