import { html, type TemplateResult } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import { folderOf, type Picked } from "../../sources/web-folders.ts";

/** The browser's dialog for choosing files or a folder. */
export class FilePicker {
  private readonly input = createRef<HTMLInputElement>();
  /** Set while the dialog is open. */
  private onPicked: ((picked: Picked[]) => void) | undefined;

  /** `open` gets what is picked for no other purpose. */
  constructor(private readonly open: (picked: Picked[]) => void) {}

  pick(kind: "files" | "folder", onPicked?: (picked: Picked[]) => void): void {
    const input = this.input.value as HTMLInputElement;
    this.onPicked = onPicked;
    input.webkitdirectory = kind === "folder";
    input.click();
  }

  private readonly end = ({ type, target }: Event) => {
    const input = target as HTMLInputElement;
    const { onPicked = this.open } = this;
    const files = [...(input.files ?? [])];
    const picked = input.webkitdirectory ? [folderOf(files)] : files;
    this.onPicked = undefined;
    Object.assign(input, { webkitdirectory: false, value: "" });
    if (type === "change" && picked.length > 0) onPicked(picked);
  };

  render(): TemplateResult {
    return html`<input ${ref(this.input)} type="file" multiple hidden @change=${this.end} @cancel=${this.end} />`;
  }
}
