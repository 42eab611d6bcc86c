// Sends each edit to the server, and keeps it in this browser until the server has it.

const PAUSE_MS = 300;
const LONGEST_WAIT_MS = 3000;
const RETRY_MS = 2000;

export class Autosave {
  // The listener has saving(), saved(sent, reply), failed(status) and closed().
  constructor(form, clock, listener) {
    Object.assign(this, { form, clock, listener, pending: {}, sending: null, timer: null, waitingSince: null });
    this.lastStamp = clock.now();
    this.savedChoices = this.choices();
    this.storageKey = `unsaved:${form.dataset.save}`;
  }

  // Edits that an earlier visit could not send.
  leftOver() {
    try {
      return JSON.parse(localStorage.getItem(this.storageKey)) ?? {};
    } catch {
      return {};
    }
  }

  // A slow reply sets the clock back, and a later edit must never look older.
  stamp() {
    this.lastStamp = Math.max(this.clock.now(), this.lastStamp + 1);
    return this.lastStamp;
  }

  choices() {
    const method = this.form.querySelector("[name=method]:checked")?.value;
    return { method, flagged: this.form.elements.flag?.checked ? "yes" : "no" };
  }

  record(part, text, at = this.stamp()) {
    this.pending[part] = { text, at };
    this.remember();
    this.schedule();
  }

  schedule(delay = PAUSE_MS) {
    this.waitingSince ??= Date.now();
    clearTimeout(this.timer);
    const overdue = delay === PAUSE_MS && Date.now() - this.waitingSince > LONGEST_WAIT_MS;
    this.timer = setTimeout(() => this.flush(), overdue ? 0 : delay);
    if (delay === PAUSE_MS) this.listener.saving();
  }

  get hasUnsaved() {
    return Object.keys(this.pending).length > 0;
  }

  // Resolves to whether the server has everything that was typed before the call.
  flush() {
    clearTimeout(this.timer);
    this.waitingSince = null;
    this.sending = Promise.resolve(this.sending).then(() => this.send());
    return this.sending;
  }

  async send() {
    const sent = { ...this.pending };
    const body = new URLSearchParams({ csrf_token: this.form.elements.csrf_token.value });
    // Only what was changed here is sent, so that an idle tab undoes nothing.
    const choices = this.choices();
    for (const [name, value] of Object.entries(choices)) {
      if (value !== this.savedChoices[name]) body.set(name, value);
    }
    for (const [part, { text, at }] of Object.entries(sent)) {
      body.set(`answer-${part}`, text);
      body.set(`edited-${part}`, at);
    }
    let status = 0;
    // Until a reply comes, nobody knows whether the server has them.
    for (const name of Object.keys(choices)) if (body.has(name)) this.savedChoices[name] = null;
    try {
      const options = { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout(10000) };
      const response = await fetch(this.form.dataset.save, options);
      status = response.status;
      if (response.ok) return this.acknowledge(sent, choices, await response.json());
    } catch {
      // No answer from the server: the edits stay pending.
    }
    if (status === 409) {
      // What is pending stays in storage, in case the teacher reopens the attempt.
      this.listener.closed();
    } else {
      this.listener.failed(status);
      this.schedule(RETRY_MS);
    }
    return false;
  }

  acknowledge(sent, choices, reply) {
    this.savedChoices = choices;
    this.clock.set(reply.now);
    for (const [part, edit] of Object.entries(sent)) {
      if (this.pending[part] === edit) delete this.pending[part];
    }
    this.remember();
    this.listener.saved(sent, reply);
    return true;
  }

  remember() {
    try {
      if (this.hasUnsaved) localStorage.setItem(this.storageKey, JSON.stringify(this.pending));
      else localStorage.removeItem(this.storageKey);
    } catch {
      // Storage may be turned off. The page still holds the text.
    }
  }
}
