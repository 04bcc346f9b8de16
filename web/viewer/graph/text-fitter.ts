/** Measures and shortens text in one font. Adding up cached characters is far cheaper than measuring each name. */
export class TextFitter {
  private readonly widths = new Map<string, number>();

  constructor(private readonly context: CanvasRenderingContext2D) {}

  /** Stops counting once past `enough`. The context must have the fitter's font. */
  width(text: string, enough = Number.POSITIVE_INFINITY): number {
    let width = 0;
    for (const character of text) {
      width += this.characterWidth(character);
      if (width > enough) break;
    }
    return width;
  }

  /** The first of the texts that fits, or else the start of the last; empty if too little would be left. */
  fit(texts: readonly string[], room: number): string {
    const whole = texts.find((text) => this.width(text, room) <= room);
    if (whole !== undefined) return whole;
    let left = room - this.characterWidth("…");
    let start = "";
    for (const character of texts.at(-1) ?? "") {
      left -= this.characterWidth(character);
      if (left < 0) break;
      start += character;
    }
    return start.length < 2 ? "" : `${start}…`;
  }

  private characterWidth(character: string): number {
    let width = this.widths.get(character);
    if (width === undefined) {
      width = this.context.measureText(character).width;
      this.widths.set(character, width);
    }
    return width;
  }
}
