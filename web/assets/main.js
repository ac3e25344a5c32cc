// The frame around the pages: which page an address means, and keeping it up to date.

/**
 * @typedef {object} Page
 * @property {() => string} title
 * @property {() => Children} view
 * @property {(isOtherStore: boolean) => Promise<void>} [refresh] loads its data again
 * @property {Record<string, (() => void) | undefined>} [keys]
 * @property {() => void} [leave]
 */

/** Each question is a short request, as a browser allows only six open ones for all its windows. */
const PULSE_MS = 250;

/** @type {Page} */
let page;
let [hasLoaded, isOffline, isRefreshing, isStale, isOtherStore] = [false, false, false, false, true];
let failures = 0;
/** While the mouse is down, news must not move what is under it. */
let isPressed = false;
/** A control that was clicked, not reached with Tab, leaves the keys to the page. */
let isFocusByPointer = false;

function pageAtAddress() {
  const { pathname, searchParams } = currentAddress();
  const path = pathname.replace(/\/$/, "");
  const [, id, replay] = /^\/games\/(\d{1,15})(\/replay)?$/.exec(path) ?? [];
  if (id) return replay ? replayPage(Number(id), searchParams) : livePage(Number(id));
  if (report?.team) return teamPage(report.team);
  if (path === "") return gamesPage(searchParams);
  if (path === "/standings") return standingsPage();
  if (path === "/final") return finalPage(searchParams);
  if (path === "/play" && !report) return playPage();
  return { title: () => words.noSuchPage, view: () => [html("h1", {}, words.noSuchPage)] };
}

function switchLanguage() {
  words = words === ENGLISH ? SPANISH : ENGLISH;
  preference("language", words.code);
  draw();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  preference("theme", dataset.theme);
}

function navigationBar() {
  const link = (/** @type {string} */ path, /** @type {string} */ label) => html("a", { href: address(path) }, label);
  const hasFinal = Boolean(report?.standings?.bracket ?? site.tournament?.has_final);
  const links = report?.team
    ? [link("/", report.team.name)]
    : [link("/", words.games), site.can_play ? link("/play", words.playGame) : link("/standings", words.standings), hasFinal && link("/final", words.final)];
  return html("nav", {}, html("strong", {}, "Battleship"), links, html("span", {}, button(words.otherLanguage, switchLanguage), button(words.theme, switchTheme)));
}

function draw() {
  const focused = document.activeElement;
  document.documentElement.lang = words.code;
  document.title = `${page.title()} · Battleship`;
  patch(document.body, [navigationBar(), html("main", {}, ...page.view()), isOffline && html("p", { class: "warning floating", role: "alert" }, words.offline)]);
  // A game that ends moves to another list, and takes the keyboard with it.
  if (focused?.id && focused !== document.activeElement) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/**
 * Leaving a page cuts off its requests, so a quick failure or two mean nothing.
 * @param {unknown} error
 */
function noteFailure(error) {
  failures += 1;
  isOffline ||= failures > 2 || (error instanceof DOMException && error.name === "TimeoutError");
  draw();
}

/** One request at a time, and one more if something changed meanwhile. After a failure, the next pulse tries again. */
async function refreshPage() {
  isStale = true;
  if (isRefreshing) return;
  isRefreshing = true;
  while (isStale) {
    const [refreshed, isFromScratch] = [page, isOtherStore];
    [isStale, isOtherStore] = [false, false];
    try {
      if (isFromScratch && !report) site = await fetchJson("/api/site");
      await refreshed.refresh?.(isFromScratch);
    } catch (error) {
      [isStale, isOtherStore] = [true, isOtherStore || isFromScratch];
      noteFailure(error);
      break;
    }
    const isFirstDraw = !hasLoaded && refreshed === page;
    [isOffline, failures, hasLoaded] = [false, 0, hasLoaded || isFirstDraw];
    if (!isPressed || isFirstDraw) draw();
    if (isFirstDraw) scrollTo(0, history.state?.scroll ?? 0);
  }
  isRefreshing = false;
}

async function followTheStore() {
  let [store, sequence] = ["", 0];
  for (;;) {
    try {
      const [latestStore, latest] = document.hidden && hasLoaded ? [store, sequence] : ((await fetchJson("/api/pulse")) ?? ["", 0]);
      isOtherStore ||= latestStore !== store;
      if (isOtherStore || isStale || latest !== sequence) refreshPage();
      [store, sequence] = [latestStore, latest];
    } catch (error) {
      isOtherStore = true;
      noteFailure(error);
    }
    await new Promise((resume) => setTimeout(resume, PULSE_MS));
  }
}

function openPage() {
  page?.leave?.();
  [page, hasLoaded] = [pageAtAddress(), false];
  draw();
}

/** The browser cannot restore it by itself, as a page is empty until its data has come. */
function rememberScroll() {
  if (hasLoaded && history.state?.scroll !== scrollY) history.replaceState({ scroll: scrollY }, "");
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const { key, target } = event;
  if (key === "Tab") isFocusByPointer = false;
  const isControlsOwn = target instanceof HTMLSelectElement || (key === " " && target instanceof Element && target.matches("button, [type=checkbox]"));
  const action = page.keys?.[key];
  if (!action || event.ctrlKey || event.altKey || event.metaKey || (isControlsOwn && !isFocusByPointer)) return;
  event.preventDefault();
  if (isFocusByPointer && target instanceof HTMLElement) target.blur();
  action();
}

function release() {
  // The click comes after the release, and still needs the old page.
  setTimeout(() => {
    isPressed = false;
    draw();
  });
}

document.addEventListener("keydown", handleKey);
document.addEventListener("pointerdown", ({ button, target }) => {
  // A menu swallows the release.
  isPressed = button === 0 && !(target instanceof HTMLSelectElement);
  isFocusByPointer = true;
});
for (const kind of ["pointerup", "pointercancel", "blur"]) window.addEventListener(kind, () => isPressed && release());
for (const kind of ["click", "scrollend"]) document.addEventListener(kind, rememberScroll, { capture: true });
history.scrollRestoration = "manual";
document.documentElement.dataset.theme = preference("theme") ?? "";
openPage();
if (report) {
  window.addEventListener("hashchange", () => {
    openPage();
    refreshPage();
  });
  refreshPage();
} else followTheStore();
