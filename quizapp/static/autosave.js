// Sends each edit to the server, with whatever is still unsent from the other questions of the attempt.

import { hold, send, unsent, waitingAddresses } from "./outbox.js";

const PAUSE_MS = 300;
const LONGEST_WAIT_MS = 3000;
const RETRY_MS = 2000;
const LONGEST_LAG_MS = 60000;

export class Autosave {
  // The listener has saving(), saved(sent, reply, others), failed(status) and closed().
  constructor(form, clock, listener) {
    Object.assign(this, { form, clock, listener, pending: {}, sending: null, timer: null, waitingSince: null });
    this.address = form.dataset.save;
    this.lastStamp = clock.now();
    this.savedChoices = this.choices();
  }

  // Edits to this question that an earlier visit could not send.
  leftOver() {
    return unsent(this.address);
  }

  // The attempt's addresses, this question's included, with edits that are not this page's own.
  othersWaiting() {
    const path = (address) => address.split("?")[0];
    const isForeign = (address) => address !== this.address || Object.keys(unsent(address)).some((part) => !this.pending[part]);
    return waitingAddresses().filter((address) => path(address) === path(this.address) && isForeign(address));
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
    hold(this.address, part, this.pending[part]);
    this.schedule();
  }

  schedule(delay = PAUSE_MS) {
    this.waitingSince ??= performance.now();
    clearTimeout(this.timer);
    const overdue = delay === PAUSE_MS && performance.now() - this.waitingSince > LONGEST_WAIT_MS;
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
    this.sending = Promise.resolve(this.sending).then(() => this.sendAll());
    return this.sending;
  }

  async sendAll() {
    const sent = { ...this.pending };
    const choices = this.choices();
    // Only what was changed here is sent, so that an idle tab undoes nothing.
    const changed = Object.entries(choices).filter(([name, value]) => value !== this.savedChoices[name]);
    // Until a reply comes, nobody knows whether the server has them.
    for (const [name] of changed) this.savedChoices[name] = null;
    const others = this.othersWaiting();
    const outcomes = await Promise.all([
      send(this.address, sent, Object.fromEntries(changed)),
      ...others.map((address) => send(address, unsent(address))),
    ]);
    const failure = outcomes.find(({ reply }) => !reply);
    if (failure) {
      this.listener.failed(failure.status);
      this.schedule(RETRY_MS);
    } else if (outcomes.some(({ reply }) => reply.closed)) {
      this.listener.closed();
    } else {
      this.acknowledge(sent, choices, outcomes[0].reply);
      this.listener.saved(sent, outcomes[0].reply, others);
      return true;
    }
    return false;
  }

  acknowledge(sent, choices, reply) {
    this.savedChoices = choices;
    this.clock.set(reply.now);
    // A device's clock that was set ahead must not make all later edits look newest.
    if (this.lastStamp > this.clock.now() + LONGEST_LAG_MS) this.lastStamp = this.clock.now();
    for (const [part, edit] of Object.entries(sent)) {
      if (this.pending[part] === edit) delete this.pending[part];
    }
  }
}
