// An answer that comes late must not move the page or the caret of a reader who has gone on to something else.

/** How often the reader has pressed or typed. */
let acts = 0;
for (const kind of ["pointerdown", "input"])
  addEventListener(kind, () => acts++, { capture: true });

/** Gives a function that says whether the reader has done nothing since. */
export function beginToWait() {
  const actsAtFirst = acts;
  return () => acts === actsAtFirst;
}
