// The tools beside a question. Nothing typed in them is an answer.

import { runCalculator } from "./calculator.js";
import { moveByKeyboard } from "./keyboard.js";
import { buildWorkingTable } from "./working-table.js";

const tools = document.getElementById("tools");
const form = tools.closest("form");
const pairs = JSON.parse(tools.dataset.pairs);

// The form would autosave on any input, and has its own use for Enter.
for (const type of ["input", "keydown"]) tools.addEventListener(type, (event) => event.stopPropagation());

const table = document.getElementById("tool-table");
table.addEventListener("toggle", () => buildWorkingTable(table, pairs, `working:${form.dataset.save}`), { once: true });
moveByKeyboard(table);

runCalculator(document.getElementById("tool-calculator"), form.elements.csrf_token);

const copy = document.getElementById("tool-copy");
copy?.querySelector("button").addEventListener("click", async () => {
  const text = [["x", "y"], ...pairs].map((row) => row.join("\t")).join("\n");
  const status = copy.querySelector("[role=status]");
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = "Copied. Paste it into a spreadsheet.";
  } catch {
    // Plain http has no clipboard, and a browser may refuse it anywhere.
    const box = Object.assign(copy.querySelector("textarea"), { hidden: false, value: text });
    box.focus();
    box.select();
    status.textContent = "The data is selected. Copy it with Ctrl+C, ⌘C or a long press.";
  }
});

for (const panel of tools.querySelectorAll("details")) panel.hidden = false;
