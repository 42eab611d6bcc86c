// On every page: times in the reader's own zone, focus on an error summary, and keeping what was typed.

import "./zone.js";
import { guardForms } from "./guard.js";
import { send, unsent, waitingAddresses } from "./outbox.js";

// Older tablets lack this, and could not save without it.
AbortSignal.timeout ??= (milliseconds) => {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), milliseconds);
  return patience.signal;
};

// As the server writes a time: Mon 01 Mar 2027, 09:00 GMT.
function written(moment) {
  const date = { weekday: "short", day: "2-digit", month: "short", year: "numeric" };
  const time = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short" };
  const [us, uk] = ["en-US", "en-GB"].map((locale) => {
    const parts = new Intl.DateTimeFormat(locale, { ...date, ...time }).formatToParts(moment);
    return Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  });
  // Each has letters for the zones near it, and only an offset for the rest.
  const zone = /\d/.test(uk.timeZoneName) ? us.timeZoneName : uk.timeZoneName;
  return `${us.weekday} ${us.day} ${us.month} ${us.year}, ${us.hour}:${us.minute} ${zone}`;
}
for (const time of document.querySelectorAll("time[datetime]")) time.textContent = written(new Date(time.dateTime));

document.getElementById("errors")?.focus();

// Safari cannot scroll a long formula by keyboard unless it can take the focus.
for (const line of document.querySelectorAll(".working")) {
  new ResizeObserver(() => line.scrollWidth > line.clientWidth && (line.tabIndex = 0)).observe(line);
}

for (const button of document.querySelectorAll("[data-print]")) button.addEventListener("click", () => print());

// An answer page sends its own attempt's edits, and says how that goes.
async function sendLeftOvers() {
  const own = document.getElementById("answers")?.dataset.save.split("?")[0];
  const addresses = waitingAddresses().filter((address) => address.split("?")[0] !== own);
  const outcomes = await Promise.all(addresses.map((address) => send(address, unsent(address))));
  const isAboutThisPage = (address, place) => outcomes[place].reply && address.startsWith(`${location.pathname}/`);
  if (addresses.some(isAboutThisPage)) location.reload();
}

sendLeftOvers();
window.addEventListener("online", sendLeftOvers);

// A box that ticks all the others of one name. It is shown only where it can work.
for (const all of document.querySelectorAll("[data-ticks]")) {
  all.closest("label").hidden = false;
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll(`[name=${all.dataset.ticks}]`)) box.checked = all.checked;
  });
}

guardForms();
