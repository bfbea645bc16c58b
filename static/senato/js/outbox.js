// Decisions wait here until the server has acknowledged them, and are sent one at a time, in
// order. The queue holds ids and codes only, and outlives a reload or a new sign-in in this tab.

const outbox = document.getElementById("outbox");
const storageKey = `outbox-${outbox?.dataset.user}`;
const RETRY_MILLISECONDS = 5000;
let sending = false;
let retryTimer;

const alertBox = (name) => outbox.querySelector(`[data-alert="${name}"]`);
const keep = (steps) => sessionStorage.setItem(storageKey, JSON.stringify(steps));

export const waitingSteps = () => JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");

function announce(state) {
  document.dispatchEvent(new CustomEvent("outbox", { detail: state }));
}

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function post({ url, fields }) {
  // Read now, not when the step was queued: signing in again changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  try {
    const response = await fetch(url, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { "X-CSRFToken": token, "HX-Request": "true" },
      redirect: "error",
      signal: AbortSignal.timeout(htmx.config.timeout),
    });
    return { status: response.status, body: await response.text() };
  } catch {
    return { status: 0 };
  }
}

function showUnsaved(cause) {
  for (const element of outbox.querySelectorAll("[data-cause]")) {
    element.hidden = element.dataset.cause !== cause;
  }
  alertBox("unsaved").hidden = false;
  retryTimer = setTimeout(send, RETRY_MILLISECONDS);
}

async function send() {
  if (sending || !waitingSteps().length) return;
  sending = true;
  clearTimeout(retryTimer);
  let outcome = "saved";
  while (waitingSteps().length) {
    const { status, body } = await post(waitingSteps()[0]);
    if (![200, 404, 422].includes(status)) {
      showUnsaved([401, 403].includes(status) ? "session" : "server");
      outcome = "unsaved";
      break;
    }
    keep(waitingSteps().slice(1));
    alertBox("unsaved").hidden = true;
    if (status === 200) {
      htmx.swap(outbox, body, { swapStyle: "none" });
    } else {
      outbox.querySelector("[data-reason]").textContent = status === 422 ? body : "";
      alertBox("refused").hidden = false;
      outcome = "unsaved";
    }
  }
  sending = false;
  announce(outcome);
}

function queue(event) {
  if (!event.target.matches("[data-outbox]") || !event.submitter) return;
  event.preventDefault();
  const fields = new FormData(event.target, event.submitter);
  fields.delete("csrfmiddlewaretoken");
  fields.set("step", randomId());
  const url = event.submitter.getAttribute("formaction") ?? event.target.getAttribute("action");
  keep([...waitingSteps(), { url, fields: [...fields] }]);
  alertBox("refused").hidden = true;
  announce("saving");
  send();
}

if (outbox) {
  document.addEventListener("submit", queue);
  window.addEventListener("online", send);
  window.addEventListener("beforeunload", (event) => {
    const signingIn = document.activeElement?.dataset.cause === "session";
    if (!alertBox("unsaved").hidden && !signingIn) event.preventDefault();
  });
  outbox.addEventListener("click", ({ target }) => {
    if (target.matches("[data-retry]")) send();
    if (target.matches("[data-dismiss]")) target.closest("[data-alert]").hidden = true;
  });
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, () => (alertBox("unread").hidden = false));
  }
  document.addEventListener("htmx:afterSwap", () => (alertBox("unread").hidden = true));
  send();
}
