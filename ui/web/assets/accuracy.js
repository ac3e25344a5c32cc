// Each side's share of hits, move by move, as a chart.

import { html, svg } from "./dom.js";
import { SIDES } from "./source.js";
import { distinct, say } from "./words.js";

/** @import { Game, Side } from "./api.js" */

/**
 * @param {Game} game
 * @param {number} shown
 * @param {Side} side
 */
function curve({ moves, names }, shown, side) {
  let shots = 0;
  let hits = 0;
  const points = moves.slice(0, shown).flatMap(({ by, shot }, index) => {
    if (by !== side) return [];
    shots += 1;
    if (shot && shot.outcome !== "miss") hits += 1;
    return [
      `${((index + 1) / moves.length) * 100},${100 - (100 * hits) / shots}`,
    ];
  });
  const sample = svg(
    "svg",
    { viewBox: "0 0 2 1", "aria-hidden": "true" },
    svg("polyline", { class: side, points: "0,.5 2,.5" }),
  );
  const percent = Math.round((100 * hits) / (shots || 1));
  const figures = `${percent}%, ${say("page-hits-in-shots", { hits, shots })}`;
  return {
    line: svg("polyline", { class: side, points: points.join(" ") }),
    label: html("span", {}, sample, `${distinct(names)[side]}: ${figures}`),
  };
}

/**
 * @param {Game} game
 * @param {number} shown how many moves
 */
export function accuracyChart(game, shown) {
  const curves = SIDES.map((side) => curve(game, shown, side));
  const chart = svg(
    "svg",
    {
      viewBox: "0 -2 100 104",
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": say("page-accuracy"),
    },
    svg("path", { class: "guide", d: "M0 0H100M0 50H100M0 100H100" }),
    ...curves.map(({ line }) => line),
  );
  const ticks = ["100%", "50%", "0%"].map((share) => html("span", {}, share));
  return [
    html("h2", {}, say("page-accuracy")),
    html("p", { class: "legend" }, ...curves.map(({ label }) => label)),
    html(
      "div",
      { class: "chart" },
      html("div", { class: "quiet" }, ticks),
      chart,
    ),
  ];
}
