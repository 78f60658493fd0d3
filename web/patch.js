// Brings an element up to date with new HTML in place, so that the focus and a screen reader's
// place in it stay where they are.

/** @param {Element} element @param {string} html */
export function patch(element, html) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  for (const section of wanted.content.querySelectorAll("section")) section.tabIndex = -1;
  const held = document.activeElement;
  const section = element.contains(held) ? held?.closest("section") : null;
  patchChildren(element, wanted.content);
  // A control that has done its job may have gone, and the reader goes on from its section.
  if (!held?.isConnected) section?.focus({ preventScroll: true });
}

/** @param {Node} parent @param {Node} wanted */
function patchChildren(parent, wanted) {
  const children = [...wanted.childNodes];
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(child);
    else if (old.nodeName !== child.nodeName) old.replaceWith(child);
    else if (old instanceof Element) patchElement(old, child);
    else if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
  });
}

/** @param {any} element @param {any} wanted */
function patchElement(element, wanted) {
  const { value, checked } = wanted;
  for (const name of element.getAttributeNames()) if (!wanted.hasAttribute(name)) element.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  // What is in a kept element is not the HTML's to say.
  if (!element.matches("[data-kept]")) patchChildren(element, wanted);
  // A number that is being typed is not the workbench's until it is entered.
  if (!element.matches("input, select, textarea") || element.matches("[type=number]:focus, [type=file]")) return;
  if (element.value !== value) element.value = value;
  if (element.checked !== checked) element.checked = checked;
}
