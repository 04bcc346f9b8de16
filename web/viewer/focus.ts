// Keys reach the viewer only while the focus is in it, and what a key does often takes away the control that has it.

let held: { element: HTMLElement; refuge(): void } | undefined;

function isUsable(element: HTMLElement): boolean {
  return element.isConnected && !element.matches(":disabled") && getComputedStyle(element).visibility === "visible";
}

/** To be called after each rendering. */
export function rescueFocus(): void {
  if (!held) return;
  requestAnimationFrame(() => {
    if (!held || isUsable(held.element)) return;
    const { element, refuge } = held;
    held = undefined;
    if (document.activeElement === document.body || element.matches(":focus")) refuge();
  });
}

/** `refuge` moves the focus to the view, and `frame` to what is always there. */
export function keepFocusIn(host: HTMLElement, refuge: () => void, frame: () => void): void {
  const hold = (event: Event) => {
    held = { element: event.composedPath()[0] as HTMLElement, refuge };
  };
  host.addEventListener("keydown", hold, { capture: true });
  // A click leaves the keys to the viewer: else Enter would press that button again.
  host.addEventListener("click", (event) => {
    if (event.detail === 0) return;
    held = undefined;
    const path = event.composedPath();
    const isButton = path.some((target) => target instanceof HTMLButtonElement && target.matches(":focus"));
    const isInDialog = path.some((target) => target instanceof HTMLDialogElement);
    if (isButton && !isInDialog && !host.shadowRoot?.querySelector("dialog[open]")) frame();
  });
}
