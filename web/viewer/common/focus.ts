// Keeps the focus inside the viewer, which gets keys only while it has it. A key often removes the focused control.

let held: { element: HTMLElement; refuge(): void } | undefined;

function isUsable(element: HTMLElement): boolean {
  return element.isConnected && !element.matches(":disabled") && getComputedStyle(element).visibility === "visible";
}

/** To be called after each rendering. */
export function rescueFocus(): void {
  if (!held) return;
  const { ownerDocument } = held.element;
  ownerDocument.defaultView?.requestAnimationFrame(() => {
    if (!held || isUsable(held.element)) return;
    const { element, refuge } = held;
    held = undefined;
    if (ownerDocument.activeElement === ownerDocument.body || element.matches(":focus")) refuge();
  });
}

/** `refuge` focuses the current view, and `frame` focuses the viewer's outer element. */
export function keepFocusIn(host: HTMLElement, refuge: () => void, frame: () => void): void {
  const hold = (event: Event) => {
    held = { element: event.composedPath()[0] as HTMLElement, refuge };
  };
  host.addEventListener("keydown", hold, { capture: true });
  // After a click, the focus leaves the button, or Enter would press it again.
  host.addEventListener("click", (event) => {
    if (event.detail === 0) return;
    held = undefined;
    const path = event.composedPath();
    const isButton = path.some((target) => target instanceof HTMLButtonElement && target.matches(":focus"));
    const isInDialog = path.some((target) => target instanceof HTMLDialogElement);
    if (isButton && !isInDialog && !host.shadowRoot?.querySelector("dialog[open]")) frame();
  });
}
