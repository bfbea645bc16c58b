// Conveniences of the import pages. They all work without it.

const chooser = document.querySelector("input[type=file]");
if (chooser) {
  const zone = chooser.closest("label");
  // The server cuts off an upload that is too large, and a browser then shows only a network error.
  const check = () => {
    const bytes = [...chooser.files].reduce((sum, file) => sum + file.size, 0);
    const { maxFiles, maxMegabytes, excess } = chooser.dataset;
    const fits = chooser.files.length <= maxFiles && bytes < maxMegabytes * 1e6;
    chooser.setCustomValidity(fits ? "" : excess);
    chooser.reportValidity();
  };
  chooser.addEventListener("change", check);
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    chooser.files = event.dataTransfer.files;
    check();
  });
}

let busy = null;
document.addEventListener("submit", (event) => {
  if (busy) event.preventDefault();
  else if (event.submitter?.dataset.busy) {
    busy = { button: event.submitter, label: event.submitter.textContent };
    busy.button.textContent = busy.button.dataset.busy;
  }
});
addEventListener("pageshow", () => {
  if (busy) busy.button.textContent = busy.label;
  busy = null;
});

// Select the line that the refusal names.
const source = document.querySelector("textarea[data-line]");
if (source) {
  const text = source.value;
  const lines = text.split("\n").slice(0, source.dataset.line);
  const end = lines.join("\n").length;
  source.value = text.slice(0, end);
  const height = source.scrollHeight;
  source.value = text;
  source.setSelectionRange(end - lines.at(-1).length, end);
  source.focus();
  source.scrollTop = height > source.clientHeight ? height - source.clientHeight / 2 : 0;
}
