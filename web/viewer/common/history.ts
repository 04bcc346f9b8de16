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

  /** The value that an undo would go to. */
  get previous(): Value | undefined {
    return this.past.at(-1);
  }

  /** The value that a redo would go to. */
  get next(): Value | undefined {
    return this.future.at(-1);
  }

  /** Undoes or redoes if that leads to the value, and else adds it as a new step. */
  goTo(value: Value): Value {
    if (value === this.previous) this.move(this.past, this.future);
    else if (value === this.next) this.move(this.future, this.past);
    else this.push(value);
    return value;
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
