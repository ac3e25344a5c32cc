// What a coach would say, with links to the moves.

/**
 * @param {Remark[]} remarks
 * @param {(remark: Remark) => Attributes | false} linkOf
 */
function remarkList(remarks, linkOf) {
  const items = remarks.map((remark) => {
    const link = linkOf(remark);
    return html("li", {}, link ? html("a", link, translated(remark.text)) : translated(remark.text));
  });
  return items.length ? html("ul", { class: "remarks" }, items) : html("p", {}, words.noRemarks);
}

/**
 * The replay just before a move, with the chances that its player had.
 * @param {number} id
 * @param {number} move from 1
 */
function addressOfMove(id, move) {
  return address(`/games/${id}/replay`, { move: String(move - 1), review: "1" });
}

/**
 * @param {Game} game
 * @param {Review} review
 * @param {(moves: number) => void} goTo
 */
function gameReview(game, review, goTo) {
  /** @param {Remark} remark */
  const linkOf = ({ move }) =>
    move !== null && {
      href: addressOfMove(game.id, move),
      onclick: (/** @type {Event} */ event) => {
        event.preventDefault();
        goTo(move - 1);
        scrollTo(0, 0);
      },
    };
  return SIDES.map((side) => {
    const { remarks, luck } = review.players[side];
    return html("section", {}, html("h2", {}, say(words.reviewOf, distinct(game.names)[side])), remarkList(remarks, linkOf), html("p", {}, translated(luck)));
  });
}
