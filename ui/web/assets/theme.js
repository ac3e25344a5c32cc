// Light or dark: the system's, until the reader chooses.

import { preference } from "./dom.js";

const { dataset } = document.documentElement;
dataset.theme = preference("theme") ?? "";

export function switchTheme() {
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  preference("theme", dataset.theme);
}
