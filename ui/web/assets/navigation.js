// The bar at the top. On a class's site it has the same links as the pages that the server draws.

import { button, html } from "./dom.js";
import {
  address,
  classNavigation,
  currentAddress,
  isSiteKnown,
  outermostPrefix,
  report,
  site,
} from "./source.js";
import { switchTheme } from "./theme.js";
import {
  nameOfNextLanguage,
  say,
  switchLanguage,
  translated,
} from "./words.js";

/** @import { ClassNavigation } from "./api.js" */

/**
 * @param {string} href
 * @param {string} label
 * @param {boolean} isCurrent
 */
function tab(href, label, isCurrent) {
  return html(
    "a",
    { key: href, href, "aria-current": isCurrent && "page" },
    label,
  );
}

/**
 * @param {string} path
 * @param {string} label
 */
function ownTab(path, label) {
  return tab(
    address(path),
    label,
    currentAddress().pathname === path.split("?")[0],
  );
}

/** @param {ClassNavigation} navigation */
function tabsOfTheClass({ links }) {
  const current = site.is_in_a_class ? "/live/lab" : !report && "/games";
  return links.map(({ path, label }) =>
    tab(outermostPrefix() + path, translated(label), path === current),
  );
}

/** A marking's pages are files that ask no server for anything, so only their address tells that a class's site has served one. */
function wayBackFromAMarking() {
  const [, prefix, marks] =
    /^(.*)\/(?:(marks)\/(?:games|final)|teacher\/final\/projector)$/.exec(
      location.pathname,
    ) ?? [];
  if (prefix === undefined) return [];
  // The projector must not be led to anything private.
  return [
    tab(
      `${prefix}/${marks ?? "standings"}`,
      say("page-back-to-the-class"),
      false,
    ),
  ];
}

function tabs() {
  const ofTheClass = classNavigation
    ? tabsOfTheClass(classNavigation)
    : wayBackFromAMarking();
  if (report?.team) return [...ofTheClass, ownTab("/", report.team.name)];
  if (classNavigation || !isSiteKnown) return ofTheClass;
  const hasFinal = report?.standings?.bracket ?? site.tournament?.has_final;
  return [
    ...ofTheClass,
    ownTab("/", say("page-games")),
    site.can_play
      ? ownTab("/play", say("page-play-game"))
      : ownTab("/standings", say("page-standings")),
    site.can_play && ownTab("/lab", say("page-lab")),
    Boolean(hasFinal) && ownTab("/final?go-on", say("page-final")),
  ];
}

/** @param {ClassNavigation} navigation */
function signOutButton({ sign_out }) {
  async function signOut() {
    const prefix = outermostPrefix();
    // These pages may send no form. Whoever is still signed in is led on from there to their own page.
    await fetch(prefix + sign_out, { method: "POST" }).catch(() => {});
    location.assign(`${prefix}/signed-out`);
  }
  return button(say("page-sign-out"), signOut, { id: "sign-out" });
}

/** @param {() => void} draw */
export function navigationBar(draw) {
  const switches = [
    button(nameOfNextLanguage(), () => {
      switchLanguage();
      draw();
    }),
    button("◐", switchTheme, {
      "aria-label": say("page-theme"),
      title: say("page-theme"),
    }),
    classNavigation && signOutButton(classNavigation),
  ];
  return html(
    "nav",
    {},
    html("strong", {}, classNavigation?.title ?? "Battleship"),
    html("div", { class: "pages" }, tabs()),
    html("div", { class: "switches" }, switches),
  );
}
