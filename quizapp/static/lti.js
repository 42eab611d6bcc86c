// The pages that an LMS may frame. Each also works without this, at the cost of a click.

import "./zone.js";
import { guardForms } from "./guard.js";

guardForms();
document.getElementById("errors")?.focus();
document.getElementById("returning")?.submit();

// Over plain HTTP a browser does not tell the server whether it is in a frame.
const ownWindow = document.getElementById("own-window");
if (ownWindow && window.top === window) location.replace(ownWindow.href);

document.getElementById("close")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});

const use = document.querySelector("#connect [name=use]");
function showWhatIsNeeded() {
  const way = use.value.split(" ")[0];
  for (const each of document.querySelectorAll("[data-for]")) each.hidden = !each.dataset.for.split(" ").includes(way);
}
use?.addEventListener("change", showWhatIsNeeded);
if (use) showWhatIsNeeded();
