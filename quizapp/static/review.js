// The review queue by keyboard, while focus is on an answer: J and K move, A agrees, F is full marks, N is none, X ticks.

const form = document.getElementById("queue");
const answers = [...form.querySelectorAll(".waiting")];

form.addEventListener("keydown", (event) => {
  const answer = event.target.closest(".waiting");
  if (!answer || event.target.matches("[type=text]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const choice = answer.querySelector(`[type=radio][value="${{ a: "keep", n: "0.0", f: "full" }[event.key]}"]`);
  const step = choice ? 1 : { j: 1, k: -1 }[event.key];
  choice?.click();
  if (event.key === "x") answer.querySelector("[type=checkbox]").click();
  if (step) (answers[answers.indexOf(answer) + step] ?? document.getElementById("settle")).focus();
});

for (const box of form.querySelectorAll("[data-tick-all]")) {
  box.addEventListener("change", () => {
    for (const tick of box.closest("section").querySelectorAll(".waiting [type=checkbox]")) tick.checked = box.checked;
  });
}
answers[0]?.focus({ preventScroll: true });
