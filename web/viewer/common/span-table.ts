import { property } from "lit/decorators.js";
import type { Actions } from "./actions.ts";
import { Table } from "./table.ts";

/** A table whose rows lead to spans or traces. */
export abstract class SpanTable extends Table {
  @property({ attribute: false }) actions!: Actions;

  protected override readonly isNameFirst = true;

  protected override point(): void {}
}
