// For a form that holds a lot of typing. It warns before the page is left, and is sent only once it can get through.

// Resolves to why the form cannot be sent now, or to nothing.
export async function obstacle(form) {
  try {
    const response = await fetch(form.dataset.account, { signal: AbortSignal.timeout(10000) });
    if (response.redirected) return "You are signed out. Sign in again in another tab, then save.";
    if (!response.ok) return "The site has a fault. Try again in a moment.";
    // Signing in again changes the token.
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    form.elements.csrf_token.value = page.querySelector("[name=csrf-token]").content;
    return "";
  } catch {
    return "The site cannot be reached. Try again in a moment.";
  }
}

// Each sending waits for a check, whose obstacle, or the lack of one, is given to `onChecked`.
export function sendOnlyIfClear(form, onChecked) {
  let isCleared = false;
  form.addEventListener("submit", async (event) => {
    if (isCleared) return;
    event.preventDefault();
    const trouble = await obstacle(form);
    onChecked(trouble);
    if (trouble) return;
    isCleared = true;
    (event.submitter ?? form.querySelector("button")).click();
    isCleared = false;
  });
}

export function guardTyping(form) {
  const notice = document.getElementById("not-sent");
  // A page with errors holds entries that were refused.
  let isUnsaved = Boolean(document.getElementById("errors"));
  form.addEventListener("input", () => (isUnsaved = true));
  window.addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
  sendOnlyIfClear(form, (trouble) => {
    notice.hidden = !trouble;
    notice.textContent = trouble && `Not saved, but your entries are still here. ${trouble}`;
    if (trouble) notice.scrollIntoView({ block: "center" });
    else isUnsaved = false;
  });
}
