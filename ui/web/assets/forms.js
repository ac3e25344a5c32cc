// Sends a class's forms without leaving the page. So a refusal shows beside what was typed, and Back never sends one again.

import { forgetEdits } from "./unsaved.js";

/** `guard.rs` answers a request with this header with 204 in place of a redirect. */
const IN_PLACE = { "X-In-Place": "true" };
const NO_CONTENT = 204;
const { body } = document;

/**
 * The page's own content, and the answer to its form that has taken its place. Back and Forward go between them.
 * @type {{page: Element, form: HTMLFormElement, answer: Element} | undefined}
 */
let swapped;
// A reload shows the page's own content, even where an answer was.
history.replaceState(null, "");

/**
 * @param {HTMLFormElement} form
 * @param {Element} answer asks for a confirmation, or tells what has been done
 */
function showAnswer(form, answer) {
  const shown = /** @type {Element} */ (document.querySelector("main"));
  if (shown === swapped?.answer) {
    swapped.answer = answer;
  } else {
    history.pushState({ isAnswer: true }, "");
    swapped = { page: shown, form, answer };
  }
  shown.replaceWith(answer);
  scrollTo(0, 0);
}

window.addEventListener("popstate", ({ state }) => {
  const wanted = state?.isAnswer ? swapped?.answer : swapped?.page;
  if (wanted && !wanted.isConnected)
    document.querySelector("main")?.replaceWith(wanted);
});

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
 * Files may take long, so the form shows that they are on their way, and the browser asks before it leaves the page.
 * @param {HTMLFormElement} form
 * @param {Promise<Response>} sending
 */
async function whileUploading(form, sending) {
  const bar = document.createElement("progress");
  bar.id = "uploading";
  bar.ariaLabel = body.dataset.uploading ?? "";
  form.append(bar);
  const askFirst = (/** @type {Event} */ event) => event.preventDefault();
  addEventListener("beforeunload", askFirst);
  try {
    return await sending;
  } finally {
    removeEventListener("beforeunload", askFirst);
    bar.remove();
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function post(form, button) {
  const hasFiles = form.enctype === "multipart/form-data";
  const fields = new FormData(form, button);
  const texts = [...fields].map(([name, value]) => [name, String(value)]);
  const sending = fetch(button?.getAttribute("formaction") ?? form.action, {
    method: "POST",
    headers: IN_PLACE,
    body: hasFiles ? fields : new URLSearchParams(texts),
  });
  return hasFiles ? whileUploading(form, sending) : sending;
}

/**
 * Returns whether the page is being left.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const response = await post(form, button);
  if (response.status === NO_CONTENT) {
    forgetEdits(swapped?.answer.contains(form) ? swapped.form : form);
    goTo(response.headers.get("Location") ?? "");
    return true;
  }
  const answer = new DOMParser()
    .parseFromString(await response.text(), "text/html")
    .querySelector("main");
  if (!answer) throw new Error("a proxy has answered for the site");
  if (response.ok) showAnswer(form, answer);
  else showRefusal(form, answer.querySelector("h1 + p")?.textContent ?? "");
  return false;
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method !== "post" || event.defaultPrevented) return;
  const question = form.dataset.confirm;
  event.preventDefault();
  const isASecondPress = body.hasAttribute("data-sending");
  if (isASecondPress || (question && !confirm(question))) return;
  document.getElementById("refused")?.remove();
  body.toggleAttribute("data-sending", true);
  const isLeaving = await send(form, event.submitter).catch(() => {
    showRefusal(form, body.dataset.noAnswer ?? "");
    return false;
  });
  body.toggleAttribute("data-sending", isLeaving);
});
// A page that Back has brought back must take its next press at once.
window.addEventListener("pageshow", () => body.removeAttribute("data-sending"));
// Somebody may choose to stay, when the editor asks.
window.addEventListener("beforeunload", (event) =>
  setTimeout(() => {
    if (event.defaultPrevented && !document.getElementById("uploading"))
      body.removeAttribute("data-sending");
  }),
);
