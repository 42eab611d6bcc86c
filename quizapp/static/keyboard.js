// Enter moves to the next box instead of handing the answer in. In a table, Enter and the arrows move down a column.

export function moveByKeyboard(form) {
  form.addEventListener("keydown", (event) => {
    const box = event.target;
    if (!box.matches("input") || event.isComposing) return;
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    const table = box.closest("table");
    if (!step || (event.key !== "Enter" && !table)) return;
    event.preventDefault();
    const column = (input) => input.closest("td")?.cellIndex;
    const everything = [...form.querySelectorAll("input:not([type=hidden]), textarea, button:not([name=hint])")].filter((e) => e.offsetParent);
    if (!table) {
      everything.slice(everything.indexOf(box) + 1).find((other) => other.name !== box.name)?.focus();
      return;
    }
    const boxes = everything.filter((input) => table.contains(input));
    const byColumn = [...boxes].sort((a, b) => column(a) - column(b));
    const next = byColumn[byColumn.indexOf(box) + step];
    if (event.key === "Enter") (next ?? everything[everything.indexOf(boxes.at(-1)) + 1])?.focus();
    else if (next && column(next) === column(box)) next.focus();
  });
}
