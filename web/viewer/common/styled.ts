import { type ElementPart, nothing } from "lit";
import { Directive, directive } from "lit/directive.js";

type Declarations = Record<string, string | number>;

class Styled extends Directive {
  private names: string[] = [];

  render(_declarations: Declarations): typeof nothing {
    return nothing;
  }

  override update({ element }: ElementPart, [declarations]: [Declarations]): typeof nothing {
    const { style } = element as HTMLElement;
    for (const name of this.names) if (!(name in declarations)) style.removeProperty(name);
    this.names = Object.keys(declarations);
    for (const name of this.names) style.setProperty(name, String(declarations[name]));
    return nothing;
  }
}

/** `<div ${styled({...})}>`. Lit's own styleMap first writes a `style` attribute, which a strict CSP refuses. */
export const styled = directive(Styled);
