// What the workspace works out from the page itself, between answers of the server.

import { waitingSteps } from "./outbox.js";

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

// Rows are marked in place rather than replaced, so nothing moves under the pointer.
function markRows() {
  const chosen = new Set(all("[data-chosen]").map((chip) => chip.dataset.chosen));
  const here = one("#decide").getAttribute("action");
  const waiting = new Set(
    waitingSteps()
      .filter((step) => step.url === here)
      .flatMap((step) => step.fields.map(([, value]) => value)),
  );
  const explained = one("[data-explained]")?.dataset.explained;
  for (const row of all("[data-code]")) {
    row.classList.toggle("is-chosen", chosen.has(row.dataset.code));
    row.classList.toggle("is-waiting", waiting.has(row.dataset.code));
    row.classList.toggle("is-explained", explained === row.dataset.code);
  }
}

function showCounts() {
  const counts = JSON.parse(one("#counts").textContent);
  for (const badge of all("[data-count-of]")) badge.textContent = counts[badge.dataset.countOf] ?? "";
}

function showScope() {
  const numbers = all("[name=comma]:checked").map((box) => box.dataset.number);
  const word = numbers.length > 1 ? "commi" : "comma";
  one("#scope-commi").textContent = numbers.length ? `, ${word} ${numbers.join(", ")}` : "";
}

function closeSearch() {
  one("#search").value = "";
  htmx.trigger("#search", "search");
  one("#results").replaceChildren();
}

async function copyTable(button) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = button.dataset.copied;
  } catch {
    // Browsers keep the clipboard from pages that are served without HTTPS.
    getSelection().selectAllChildren(one(".summary table"));
    button.textContent = button.dataset.selected;
  }
  setTimeout(() => (button.textContent = label), 2500);
}

document.addEventListener("outbox", ({ detail: state }) => {
  one("#save-state").textContent = one("#save-state").dataset[state];
  // Until the answer comes, the button still names the step before this one.
  one("#undo").disabled = waitingSteps().length > 0 || !one("#undo").value;
  if (document.activeElement === document.body) one("#chosen-title").focus({ preventScroll: true });
  markRows();
  showCounts();
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  markRows();
  if (target.id === "text") one("mark.strongest")?.scrollIntoView({ block: "center" });
});

document.addEventListener("change", showScope);

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copyTable(target);
  if (target.matches("[data-close-search]")) closeSearch();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (one("#search").value) closeSearch();
  else one("#close-why")?.click();
});

markRows();
one(".articles [aria-current]")?.scrollIntoView({ block: "nearest" });
