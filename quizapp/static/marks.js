// The grid of marks from paper.

import { moveByKeyboard } from "./keyboard.js";

const form = document.getElementById("marks");
let unsaved = Boolean(form.querySelector("[aria-invalid]"));

moveByKeyboard(form);
form.addEventListener("input", () => (unsaved = true));
form.addEventListener("submit", () => (unsaved = false));
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
