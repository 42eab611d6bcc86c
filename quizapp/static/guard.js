// For a form that holds a lot of typing. It warns before the page is left, and is sent only once it can get through.

async function obstacle(form) {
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

export function guardTyping(form) {
  const notice = document.getElementById("not-sent");
  // A page with errors holds entries that were refused.
  let isUnsaved = Boolean(document.getElementById("errors"));
  let isCleared = false;
  form.addEventListener("input", () => (isUnsaved = true));
  window.addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
  form.addEventListener("submit", async (event) => {
    if (isCleared) return;
    event.preventDefault();
    const trouble = await obstacle(form);
    notice.hidden = !trouble;
    notice.textContent = trouble && `Not saved, but your entries are still here. ${trouble}`;
    if (trouble) return notice.scrollIntoView({ block: "center" });
    isUnsaved = false;
    isCleared = true;
    (event.submitter ?? form.querySelector("button")).click();
    isCleared = false;
  });
}
