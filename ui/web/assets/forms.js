// Sends a class's forms without leaving the page. So a refusal shows beside what was typed, and Back never sends one again.

/** `guard.rs` answers a request with this header with 204 in place of a redirect. */
const IN_PLACE = { "X-In-Place": "true" };
const NO_CONTENT = 204;
/** An upload is left to the browser, and a second press within this time is dropped. */
const SECOND_PRESS_MS = 1500;
const { body } = document;
let lastUpload = -Infinity;

/** @param {string} address */
function goTo(address) {
  const target = new URL(address, location.href);
  if (target.pathname + target.search !== location.pathname + location.search)
    return location.assign(target);
  // A reload keeps the place to which the reader has scrolled, unless the address names another.
  history.replaceState(null, "", target);
  if (target.hash) history.scrollRestoration = "manual";
  location.reload();
}

/**
 * @param {HTMLFormElement} form
 * @param {string} words
 */
function showRefusal(form, words) {
  const refusal = Object.assign(document.createElement("p"), {
    id: "refused",
    className: "warning",
    role: "alert",
    textContent: words,
  });
  // A live part would lose it at its next refresh.
  if (form.closest("[data-live]") || !form.isConnected) {
    refusal.classList.add("floating");
    refusal.addEventListener("click", () => refusal.remove());
    document.querySelector("main")?.append(refusal);
  } else {
    form.append(refusal);
    refusal.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Returns whether the page is being left.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const fields = [...new FormData(form, button)].map(([name, value]) => [
    name,
    String(value),
  ]);
  const response = await fetch(
    button?.getAttribute("formaction") ?? form.action,
    {
      method: "POST",
      headers: IN_PLACE,
      body: new URLSearchParams(fields),
    },
  );
  if (response.status === NO_CONTENT) {
    goTo(response.headers.get("Location") ?? "");
    return true;
  }
  const answer = new DOMParser()
    .parseFromString(await response.text(), "text/html")
    .querySelector("main");
  if (!answer) throw new Error("a proxy has answered for the site");
  if (response.ok) {
    // It asks for a confirmation, or tells what has been done.
    document.querySelector("main")?.replaceWith(answer);
    scrollTo(0, 0);
  } else {
    showRefusal(form, answer.querySelector("h1 + p")?.textContent ?? "");
  }
  return false;
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method !== "post" || event.defaultPrevented) return;
  const question = form.dataset.confirm;
  const isASecondPress =
    body.hasAttribute("data-sending") ||
    event.timeStamp - lastUpload < SECOND_PRESS_MS;
  if (isASecondPress || (question && !confirm(question)))
    return event.preventDefault();
  if (form.enctype === "multipart/form-data") {
    lastUpload = event.timeStamp;
    return;
  }
  event.preventDefault();
  document.getElementById("refused")?.remove();
  body.toggleAttribute("data-sending", true);
  const isLeaving = await send(form, event.submitter).catch(() => {
    showRefusal(form, body.dataset.noAnswer ?? "");
    return false;
  });
  body.toggleAttribute("data-sending", isLeaving);
});
// A page that Back has brought back must take its next press at once.
window.addEventListener("pageshow", () => {
  lastUpload = -Infinity;
  body.removeAttribute("data-sending");
});
// Somebody may choose to stay, when the editor asks.
window.addEventListener("beforeunload", (event) =>
  setTimeout(() => {
    if (event.defaultPrevented) body.removeAttribute("data-sending");
  }),
);
