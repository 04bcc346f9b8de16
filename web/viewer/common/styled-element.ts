import { type CSSResult, LitElement } from "lit";

const sheets = new WeakMap<Document, Map<CSSResult, CSSStyleSheet>>();

/**
 * An element that keeps its styles in another document, such as a frame or a pop-up window. A constructed style sheet
 * belongs to one document, and Lit makes them only for its own.
 */
export class StyledElement extends LitElement {
  /** The window that it is shown in, whose animation frames and layout are the ones to follow. */
  protected get window(): typeof window {
    return this.ownerDocument.defaultView ?? window;
  }

  protected override createRenderRoot(): ShadowRoot {
    const root = this.attachShadow({ mode: "open" });
    this.adoptedCallback();
    return root;
  }

  adoptedCallback(): void {
    const { shadowRoot, ownerDocument } = this;
    if (!shadowRoot || !ownerDocument.defaultView) return;
    const known = sheets.get(ownerDocument) ?? new Map<CSSResult, CSSStyleSheet>();
    sheets.set(ownerDocument, known);
    shadowRoot.adoptedStyleSheets = ((this.constructor as typeof LitElement).elementStyles as CSSResult[]).map(
      (style) => {
        const sheet = known.get(style) ?? new this.window.CSSStyleSheet();
        if (!known.has(style)) sheet.replaceSync(style.cssText);
        known.set(style, sheet);
        return sheet;
      },
    );
  }

  private resizes: ResizeObserver | undefined;

  /** First called once the element has been laid out. */
  protected resized(): void {}

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes = new this.window.ResizeObserver(() => this.hasUpdated && this.resized());
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes?.disconnect();
  }
}
