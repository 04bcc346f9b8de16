import { type Picked, pickedIn } from "../../sources/web-folders.ts";

export const PASTED_TEXT = "pasted text";

export interface IntakeHandlers {
  dragging(isOver: boolean): void;
  files(files: Picked[]): void;
  isEnabled(): boolean;
}

/** Takes files and folders that are dropped on an element or pasted into it. Pasted text is a file too. */
export function listenForFiles(element: HTMLElement, on: IntakeHandlers): void {
  const holdsFiles = (event: DragEvent) => on.isEnabled() && (event.dataTransfer?.types.includes("Files") ?? false);

  element.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    on.dragging(true);
  });
  element.addEventListener("dragleave", () => on.dragging(false));
  element.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    on.dragging(false);
    on.files(pickedIn(event.dataTransfer));
  });

  element.addEventListener("paste", (event) => {
    const files = pickedIn(event.clipboardData);
    const text = event.clipboardData?.getData("text/plain");
    const isTyping = event.composedPath()[0] instanceof HTMLInputElement;
    if (files.length === 0 && text && !isTyping) files.push(new File([text], PASTED_TEXT));
    if (files.length === 0 || !on.isEnabled()) return;
    event.preventDefault();
    on.files(files);
  });
}
