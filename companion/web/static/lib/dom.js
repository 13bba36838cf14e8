// Building the page from nodes, never from HTML, so that users' text stays text.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function under "onclick" and the like becomes a listener
 * @param {(Child | Child[])[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || name === "alt") element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

let toastTimer = 0;

/** @param {unknown} message text, or an error */
export function toast(message) {
  const box = byId("toast");
  box.textContent = message instanceof Error ? message.message : String(message);
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    box.hidden = true;
  }, 6000);
}

/**
 * For a request that leaves the page: its button stays off unless it fails, so that a double tap counts once.
 * @param {HTMLButtonElement} pressed
 * @param {() => Promise<unknown>} request
 */
export function once(pressed, request) {
  const rearm = () => {
    pressed.disabled = false;
  };
  pressed.disabled = true;
  window.addEventListener("pageshow", rearm, { once: true }); // the Back button may bring this very page back
  request().catch((error) => {
    rearm();
    toast(error);
  });
}

/** @type {Element | null} what had the focus before a sheet took it */
let opener = null;

export function closeSheet() {
  const veil = document.querySelector(".veil");
  veil?.remove();
  if (veil && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

document.addEventListener("keydown", (event) => event.key === "Escape" && closeSheet());

/**
 * Shows a panel over the page, in place of any other. Safari 15 has no dialog element.
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function sheet(title, ...children) {
  closeSheet();
  opener = document.activeElement;
  const close = button("✕", closeSheet, { "aria-label": "Close" });
  const heading = el("header", { class: "row", role: "none" }, el("h2", {}, title), close);
  const panel = el(
    "section",
    { class: "sheet panel stack", role: "dialog", "aria-modal": true, "aria-label": title },
    heading,
    ...children,
  );
  const onclick = (/** @type {Event} */ event) => event.target === event.currentTarget && closeSheet();
  document.body.append(el("div", { class: "veil", onclick }, panel));
  close.focus({ preventScroll: true });
  return panel;
}
