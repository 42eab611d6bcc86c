// On every page: times in the reader's own zone, and focus on an error summary.

// Older tablets lack this, and could not save without it.
AbortSignal.timeout ??= (milliseconds) => {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), milliseconds);
  return patience.signal;
};

const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = format.format(new Date(time.dateTime));
}

document.getElementById("errors")?.focus();

// A new class starts in the teacher's own time zone.
const zones = document.querySelector("[data-own-zone]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones?.value === "UTC" && [...zones.options].some((option) => option.value === ownZone)) zones.value = ownZone;

for (const button of document.querySelectorAll("[data-print]")) button.addEventListener("click", () => print());
