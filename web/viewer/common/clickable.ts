import { repeat } from "lit/directives/repeat.js";

/**
 * Renders a list of items that can be clicked. An element is never reused for an item of another name, or a press
 * that began on one item would choose the one that replaced it before the release.
 */
export function renderClickable<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
  render: (item: Item, index: number) => unknown,
  firstIndex = 0,
): unknown {
  return repeat(
    items,
    (item, offset) => `${firstIndex + offset} ${nameOf(item)}`,
    (item, offset) => render(item, firstIndex + offset),
  );
}
