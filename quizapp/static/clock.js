// The server's clock, as seen from this page.

export class ServerClock {
  constructor(serverSeconds) {
    this.set(serverSeconds);
  }

  set(serverSeconds) {
    this.known = { server: serverSeconds * 1000, device: Date.now(), steady: performance.now() };
  }

  // The steady timer cannot be set back, but it may stop while the device sleeps. The device's clock then shows the gap.
  now() {
    const steady = performance.now() - this.known.steady;
    const device = Date.now() - this.known.device;
    const now = this.known.server + (device > steady + 1000 ? device : steady);
    if (Math.abs(device - steady) > 1000) this.set(now / 1000);
    return Math.round(now);
  }
}

function format(seconds) {
  const pad = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes >= 60 ? `${Math.floor(minutes / 60)}:${pad(minutes % 60)}` : minutes;
  return `${lead}:${pad(seconds % 60)}`;
}

const WARN_AT_MINUTES = [1, 5];

// It speaks once as each mark is passed, even when the clock is hidden.
function warnIfPassed(before, left) {
  const minutes = WARN_AT_MINUTES.find((mark) => left <= mark * 60 && before > mark * 60);
  if (!minutes) return;
  const warning = document.getElementById("time-warning");
  warning.textContent = `Under ${minutes} minute${minutes > 1 ? "s" : ""} left`;
  setTimeout(() => (warning.textContent = ""), 20000);
}

function offerToHide(display) {
  const button = document.getElementById("hide-clock");
  const hide = (hidden) => {
    display.hidden = hidden;
    button.textContent = `${hidden ? "Show" : "Hide"} the clock`;
  };
  button.hidden = false;
  button.addEventListener("click", () => {
    hide(!display.hidden);
    document.cookie = `hide_clock=${Number(display.hidden)}; path=/; samesite=lax`;
  });
  hide(document.cookie.includes("hide_clock=1"));
}

// Counts down to the deadline if there is one, and otherwise up from the start.
export function runClock(display, clock, times, onTimeUp) {
  let before = null;
  offerToHide(display);
  const tick = () => {
    const now = clock.now() / 1000;
    const left = Math.max(0, Math.ceil(times.deadline - now));
    display.textContent = format(times.deadline ? left : Math.max(0, Math.floor(now - times.started)));
    display.classList.toggle("short", Boolean(times.deadline) && left <= 60);
    if (times.deadline) warnIfPassed(before, left);
    if (times.deadline && left === 0 && before !== 0) onTimeUp();
    before = left;
  };
  setInterval(tick, 250);
}
