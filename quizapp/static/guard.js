// Nothing typed is dropped in silence: a form that holds entries is sent only once it can get through.
// One with `data-unguarded` is sent at once. One with `data-warns` also warns before the page is left.

const meta = (name) => document.querySelector(`meta[name=${name}]`)?.content;

const SIGN_IN = '<a href="/sign-in" target="_blank">Sign in again in another tab</a>, then try again here.';

// Resolves to why the form cannot be sent now, as HTML, or to nothing.
export async function obstacle(form) {
  // A page in an LMS's frame belongs to no sign-in, and must not start one.
  const credentials = meta("csrf-token") ? "same-origin" : "omit";
  try {
    const response = await fetch("/sender", { credentials, signal: AbortSignal.timeout?.(10000) });
    if (!response.ok) return "The site has a fault. Try again in a moment.";
    const { account, token } = await response.json();
    if (meta("account") && account !== meta("account")) {
      return `${account ? "Somebody else is signed in" : "You are signed out"}. ${SIGN_IN}`;
    }
    // Signing in again changes the token.
    form.elements.csrf_token.value = token;
    return "";
  } catch {
    return "The site cannot be reached. Try again in a moment.";
  }
}

function isGuarded(form) {
  // A whole hall signs in at once, and has little to type again.
  if (!form.matches("[method=post]:not([data-unguarded])") || form.querySelector("[type=password]")) return false;
  return Boolean(form.querySelector("[name]:not(button, [name=csrf_token], [name=form_key])"));
}

export function guardForms() {
  const notice = document.getElementById("not-sent");
  const typedIn = new Set();
  // A page with errors holds entries that were refused.
  let holdsRefused = Boolean(document.getElementById("errors") && document.querySelector("[data-warns]"));
  let cleared = null;

  // A form's own script hears "sent" when it really goes.
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter: button } = event;
    if (event.defaultPrevented) return;
    // Older browsers do not say which button was pressed, so it could not be pressed again.
    if (form === cleared || !button || !isGuarded(form)) {
      typedIn.delete(form);
      holdsRefused = false;
      notice.hidden = true;
      return form.dispatchEvent(new Event("sent"));
    }
    event.preventDefault();
    form.setAttribute("aria-busy", "true");
    const trouble = await obstacle(form);
    form.removeAttribute("aria-busy");
    if (trouble) {
      notice.innerHTML = `Not sent, but your entries are still here. ${trouble}`;
      notice.hidden = false;
      return button.scrollIntoView({ block: "nearest" });
    }
    cleared = form;
    button.click();
    cleared = null;
  });

  // Where a page has several forms, sending one must not drop what was typed in another.
  document.addEventListener("input", ({ target }) => target.matches("[data-warns] :not(select)") && typedIn.add(target.form));
  window.addEventListener("beforeunload", (event) => (typedIn.size || holdsRefused || !notice.hidden) && event.preventDefault());
}
