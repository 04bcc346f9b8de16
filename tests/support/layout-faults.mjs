/** Runs in the page. Describes each control or axis label that overlaps another, or is cut off by what it is in. */
export function layoutFaults() {
  const PARTS =
    "button, input, select, a, summary, output, .tick, .ticks small, .bar small, .chip > span, .key, .hint, .duration";
  const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? element.getRootNode().host;
  const all = (root) =>
    [...root.querySelectorAll("*")].flatMap((one) => [one, ...(one.shadowRoot ? all(one.shadowRoot) : [])]);
  const nameOf = (one) => `${one.localName} "${(one.ariaLabel ?? one.textContent).trim().slice(0, 40)}"`;
  const ancestorsOf = (one) => (parentOf(one) ? [parentOf(one), ...ancestorsOf(parentOf(one))] : []);
  const faults = [];

  /** The part of the element that can be seen. What a scrollbar can bring into view is not cut off. */
  function visiblePart(element) {
    const box = element.getBoundingClientRect().toJSON();
    for (const outer of ancestorsOf(element)) {
      const style = getComputedStyle(outer);
      const room = outer.getBoundingClientRect();
      for (const [overflow, start, end] of [
        [style.overflowX, "left", "right"],
        [style.overflowY, "top", "bottom"],
      ]) {
        if (overflow === "visible" || box[end] <= box[start]) continue;
        const isCut = box[start] < room[start] - 1 || box[end] > room[end] + 1;
        if (isCut && overflow === "hidden")
          faults.push(`${nameOf(element)} is cut off by ${outer.localName}.${outer.className}`);
        [box[start], box[end]] = [Math.max(box[start], room[start]), Math.min(box[end], room[end])];
      }
    }
    return box;
  }

  const dialog = all(document).find((one) => one.matches("dialog[open]"));
  const parts = all(dialog ?? document)
    .filter(
      (one) =>
        one.matches(PARTS) && one.checkVisibility({ visibilityProperty: true }) && !one.closest(".toast, .tooltip"),
    )
    .map((element) => ({ element, ancestors: ancestorsOf(element), box: visiblePart(element) }));
  for (const [index, { element, ancestors, box }] of parts.entries()) {
    const spills = element.scrollWidth > element.clientWidth + 1 && getComputedStyle(element).overflowX === "visible";
    if (spills && element.matches("button:not(.bar)")) faults.push(`the text of ${nameOf(element)} spills out of it`);
    if (element.matches("input[type=text]") && element.clientWidth < 100)
      faults.push(`${nameOf(element)} is too narrow to type in`);
    for (const other of parts.slice(0, index)) {
      const width = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const height = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      // A box's own clear button lies on it, and rows scroll under their headings.
      const isMeant =
        ancestors.includes(other.element) ||
        (other.element.matches("[list]") && other.element.getRootNode() === element.getRootNode()) ||
        (other.element.closest(".head") && element.closest(".body"));
      if (width > 1 && height > 1 && !isMeant) faults.push(`${nameOf(element)} overlaps ${nameOf(other.element)}`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}
