// Refreshes the live view in place, unless the teacher is using it or has paused it.

const paused = document.getElementById("paused");

setInterval(async () => {
  const view = document.getElementById("live");
  if (document.hidden || paused.checked || view.contains(document.activeElement)) return;
  const response = await fetch(location.href).catch(() => null);
  const fresh = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
  if (fresh) view.replaceWith(fresh);
}, 5000);
