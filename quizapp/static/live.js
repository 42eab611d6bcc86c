// Refreshes the #live part of a page in place, unless the reader is using it or has paused it.

const live = () => document.getElementById("live");

setInterval(async () => {
  const isBusy = document.getElementById("paused")?.checked || live().contains(document.activeElement);
  if (document.hidden || isBusy || "done" in live().dataset) return;
  const response = await fetch(location.href).catch(() => null);
  const fresh = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
  if (fresh) live().replaceWith(fresh);
}, Number(live().dataset.every ?? 5000));
