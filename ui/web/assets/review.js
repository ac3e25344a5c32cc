// What a coach would say, with links to the moves.

import { html } from "./dom.js";
import { SIDES, address, classNavigation, outermostPrefix } from "./source.js";
import { distinct, say, translated } from "./words.js";

/** @import { Advice, Game, Remark, Review } from "./api.js" */
/** @import { Attributes } from "./dom.js" */

/**
 * Only a class's site has the lessons.
 * @param {string} code
 */
export function lessonLink(code) {
  const href = `${outermostPrefix()}/lessons/${code}`;
  return (
    classNavigation !== null && [
      " ",
      html("a", { href, class: "lesson-link" }, say("page-lesson")),
    ]
  );
}

/**
 * @param {Advice} advice
 * @param {(remark: Remark) => Attributes | false} linkOf
 */
export function adviceList({ remarks, notes }, linkOf) {
  const items = remarks.map((remark) => {
    const link = linkOf(remark);
    const text = translated(remark.text);
    return html(
      "li",
      {},
      link ? html("a", link, text) : text,
      lessonLink(remark.lesson),
    );
  });
  return [
    items.length
      ? html("ul", { class: "remarks" }, items)
      : html("p", {}, say("page-no-remarks")),
    ...notes.map((paragraph) => html("p", {}, translated(paragraph))),
  ];
}

/**
 * The replay just before a move, with the chances that its player had.
 * @param {number} id
 * @param {number} move from 1
 */
export function addressOfMove(id, move) {
  return address(`/games/${id}/replay`, { move: String(move - 1), review: 1 });
}

/**
 * @param {Game} game
 * @param {Review} review
 * @param {(moves: number) => void} goTo
 */
export function gameReview(game, review, goTo) {
  /** @param {Remark} remark */
  const linkOf = ({ move }) => ({
    href: addressOfMove(game.id, move),
    onclick: (/** @type {Event} */ event) => {
      event.preventDefault();
      goTo(move - 1);
      document.querySelector(".scene")?.scrollIntoView();
    },
  });
  return SIDES.map((side) => {
    const title = say("page-review-of", { name: distinct(game.names)[side] });
    return html(
      "section",
      {},
      html("h2", {}, title),
      adviceList(review.players[side], linkOf),
    );
  });
}
