// Drawing. A page describes what it should look like, and `patch` changes only what differs from the screen, so a click,
// the keyboard's place and a scroll all outlive a redraw. Text only ever becomes a text node, never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {{tag: string, namespace: string, attributes: Attributes, children: Children}} Part */
/** @typedef {Part | string | number | null | undefined | false} Child */
/** @typedef {(Child | Child[])[]} Children */

/** @type {WeakMap<Node, {key: string, attributes: Attributes}>} */
const drawn = new WeakMap();

/**
 * The attribute `key` tells the items of a changing list apart. Other children are known by their position.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Children} children
 * @returns {Part}
 */
export function html(tag, attributes, ...children) {
  return {
    tag,
    namespace: "http://www.w3.org/1999/xhtml",
    attributes,
    children,
  };
}

/** @type {typeof html} */
export const svg = (tag, attributes, ...children) => ({
  tag,
  namespace: "http://www.w3.org/2000/svg",
  attributes,
  children,
});

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  return html(
    "button",
    { type: "button", onclick: () => action(), ...attributes },
    label,
  );
}

/** @param {Children} children */
function byKey(children) {
  /** @type {Map<string, Part | string>} */
  const keyed = new Map();
  children.forEach((group, position) =>
    [group].flat().forEach((child, index) => {
      if (child === null || child === undefined || child === false) return;
      if (typeof child === "object")
        keyed.set(
          `${position} ${child.tag} ${child.attributes.key ?? index}`,
          child,
        );
      else keyed.set(`${position} #text ${index}`, String(child));
    }),
  );
  return keyed;
}

/**
 * @param {Element} parent
 * @param {Children} children
 */
export function patch(parent, children) {
  const wanted = byKey(children);
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key ?? "";
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node =
      kept.get(key) ??
      (typeof child === "string"
        ? new Text()
        : document.createElementNS(child.namespace, child.tag));
    if (typeof child !== "string") {
      patch(node, child.children);
      patchAttributes(
        node,
        drawn.get(node)?.attributes ?? {},
        child.attributes,
      );
    } else if (node.data !== child) node.data = child;
    drawn.set(node, {
      key,
      attributes: typeof child === "string" ? {} : child.attributes,
    });
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Element} element
 * @param {Attributes} old
 * @param {Attributes} wanted
 */
function patchAttributes(element, old, wanted) {
  for (const name of Object.keys({ ...old, ...wanted }).filter(
    (name) => name !== "key",
  )) {
    const value = wanted[name] ?? false;
    if (name.startsWith("on") || name === "value" || name === "checked") {
      if (Reflect.get(element, name) !== value)
        Reflect.set(element, name, value);
    } else if (value === false) element.removeAttribute(name);
    else if (value !== old[name])
      element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/** @param {number} count */
export function range(count) {
  return [...Array(count).keys()];
}

/**
 * A choice that outlives the page, where the browser allows that.
 * @param {string} name
 * @param {string} [value]
 * @param {"localStorage" | "sessionStorage"} [storage] the second is for this tab alone
 */
export function preference(name, value, storage = "localStorage") {
  try {
    if (value !== undefined) window[storage].setItem(name, value);
    return window[storage].getItem(name);
  } catch {
    return null;
  }
}
