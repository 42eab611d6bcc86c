// The server's clock, as seen from this page.

export class ServerClock {
  constructor(serverSeconds) {
    this.set(serverSeconds);
  }

  set(serverSeconds) {
    this.offset = serverSeconds * 1000 - Date.now();
  }

  now() {
    return Math.round(Date.now() + this.offset);
  }
}

function format(seconds) {
  const pad = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes >= 60 ? `${Math.floor(minutes / 60)}:${pad(minutes % 60)}` : minutes;
  return `${lead}:${pad(seconds % 60)}`;
}

// Counts down to the deadline if there is one, and otherwise up from the start.
export function runClock(display, clock, times, onTimeUp) {
  let timeIsUp = false;
  const tick = () => {
    const now = clock.now() / 1000;
    const left = Math.max(0, Math.ceil(times.deadline - now));
    display.textContent = format(times.deadline ? left : Math.max(0, Math.floor(now - times.started)));
    display.classList.toggle("short", Boolean(times.deadline) && left <= 60);
    if (times.deadline && left === 0) {
      if (!timeIsUp) onTimeUp();
    }
    timeIsUp = left === 0;
  };
  setInterval(tick, 250);
}
