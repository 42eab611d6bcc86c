// Each opening of a question's sample draws a new one.

for (const details of document.querySelectorAll("[data-sample]")) {
  details.addEventListener("toggle", async () => {
    if (!details.open) return;
    // If this fails, the link to the sample's own page stays.
    const page = await (await fetch(details.dataset.sample)).text();
    const sample = new DOMParser().parseFromString(page, "text/html").getElementById("sample");
    if (sample) details.lastElementChild.replaceChildren(...sample.childNodes);
  });
}
