// The grid of marks from paper.

import { guardTyping } from "./guard.js";
import { moveByKeyboard } from "./keyboard.js";

const form = document.getElementById("marks");

moveByKeyboard(form);
guardTyping(form);
