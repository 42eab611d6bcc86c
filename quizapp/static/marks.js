// The grid of marks from paper.

import { moveByKeyboard } from "./keyboard.js";

moveByKeyboard(document.getElementById("marks"));
