const MOST_STEPS = 200;
const SAME_STEP_WITHIN_MS = 1500;

/** Unique beyond this page's life, since the browser's history keeps the ids across a reload. */
export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Undo and redo over values that are replaced, never changed. */
export class History<Value> {
  private steps: { id: string; value: Value }[];
  private at = 0;
  private last: { run: string | undefined; at: number } | undefined;

  constructor(first: Value) {
    this.steps = [{ id: newId(), value: first }];
  }

  private get step(): { id: string; value: Value } {
    return this.steps[this.at] as { id: string; value: Value };
  }

  get present(): Value {
    return this.step.value;
  }

  /** Names the present step. It stays the same through a run. */
  get id(): string {
    return this.step.id;
  }

  /** The value that an undo would go to. */
  get previous(): Value | undefined {
    return this.steps[this.at - 1]?.value;
  }

  /** The value that a redo would go to. */
  get next(): Value | undefined {
    return this.steps[this.at + 1]?.value;
  }

  withId(wanted: unknown): Value | undefined {
    return this.steps.find(({ id }) => id === wanted)?.value;
  }

  /** Pushes that name the same run and follow closely, such as the keystrokes of a search, are one step. */
  push(value: Value, run?: string): void {
    const at = performance.now();
    const continuesRun = run !== undefined && this.last?.run === run && at - this.last.at < SAME_STEP_WITHIN_MS;
    const past = this.steps.slice(0, continuesRun ? this.at : this.at + 1).slice(-MOST_STEPS);
    this.steps = [...past, { id: continuesRun ? this.id : newId(), value }];
    this.at = past.length;
    this.last = { run, at };
  }

  /** Undoes or redoes as far as the value, or adds it as a new step if there is none with it. */
  goTo(value: Value): Value {
    const index = this.steps.findIndex((step) => step.value === value);
    if (index < 0) this.push(value);
    else this.at = index;
    this.last = undefined;
    return value;
  }

  /** Goes back to an earlier value, as if nothing since had happened. */
  rollBackTo(value: Value): void {
    const index = this.steps.findIndex((step) => step.value === value);
    if (index < 0) this.step.value = value;
    if (index >= 0 && index < this.at) this.steps.splice(index + 1, this.at - index);
    if (index >= 0) this.at = index;
    this.last = undefined;
  }

  forgetOtherSteps(): void {
    this.steps = [this.step];
    this.at = 0;
  }
}
