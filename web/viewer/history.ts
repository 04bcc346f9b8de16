const MOST_STEPS = 200;
const SAME_STEP_WITHIN_MS = 1500;

/** Undo and redo over values that are replaced, never changed. */
export class History<Value> {
  private past: Value[] = [];
  private future: Value[] = [];
  private last: { run: string | undefined; at: number } | undefined;

  constructor(public present: Value) {}

  /** Pushes that name the same run and follow closely, such as the keystrokes of a search, are one step. */
  push(value: Value, run?: string): void {
    const at = performance.now();
    const continuesRun = run !== undefined && this.last?.run === run && at - this.last.at < SAME_STEP_WITHIN_MS;
    if (!continuesRun) this.past = [...this.past.slice(-MOST_STEPS), this.present];
    this.present = value;
    this.future = [];
    this.last = { run, at };
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  undo(): void {
    this.move(this.past, this.future);
  }

  redo(): void {
    this.move(this.future, this.past);
  }

  /** Goes back to an earlier value, as if nothing since had happened. */
  rollBackTo(value: Value): void {
    const index = this.past.lastIndexOf(value);
    if (index >= 0) this.past.length = index;
    this.present = value;
    this.last = undefined;
  }

  private move(from: Value[], to: Value[]): void {
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.present);
    this.present = value;
    this.last = undefined;
  }
}
