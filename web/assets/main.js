// The frame around the pages, and which page an address means.

/** @type {Page | undefined} */
let page;
let [isRefreshing, isStale] = [false, false];
const offline = html("p", { class: "warning", role: "alert", hidden: "" });

/** One request at a time, and one more if something changed meanwhile. */
async function refreshPage() {
  isStale = true;
  if (isRefreshing) return;
  isRefreshing = true;
  while (isStale) {
    isStale = false;
    try {
      await page?.refresh();
    } catch (error) {
      offline.hidden = false;
      console.error(error);
    }
  }
  isRefreshing = false;
}

function pageAtAddress() {
  const { pathname, searchParams } = currentAddress();
  const [, id, replay] = /^\/games\/(\d{1,15})(\/replay)?$/.exec(pathname) ?? [];
  if (id) return replay ? replayPage(Number(id)) : livePage(Number(id));
  return pathname === "/standings" ? standingsPage() : gamesPage(searchParams);
}

function switchLanguage() {
  words = words === ENGLISH ? SPANISH : ENGLISH;
  preference("language", words === ENGLISH ? "en" : "es");
  render();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  preference("theme", dataset.theme);
}

function render() {
  page?.leave?.();
  page = pageAtAddress();
  document.documentElement.lang = words === ENGLISH ? "en" : "es";
  const links = [html("a", { href: address("/") }, words.games), html("a", { href: address("/standings") }, words.standings)];
  const choices = html("span", {}, button(words.otherLanguage, switchLanguage), button(words.theme, switchTheme));
  fill(document.body, html("nav", {}, html("strong", {}, "Battleship"), ...links, choices), fill(offline, words.offline), page.element);
  refreshPage();
}

document.addEventListener("keydown", (event) => {
  const isTheElementsOwn = event.target instanceof HTMLSelectElement || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (!isTheElementsOwn && !event.ctrlKey && !event.altKey && !event.metaKey && page?.key?.(event.key)) event.preventDefault();
});
document.documentElement.dataset.theme = preference("theme") ?? "";
render();
if (report) window.addEventListener("hashchange", render);
else follow(refreshPage, (isOnline) => (offline.hidden = isOnline));
