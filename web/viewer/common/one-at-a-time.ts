/**
 * Wraps work so that only one run is under way: calls made meanwhile cause one more run after it. The work reads
 * what it needs when it starts, so the engine never has a queue of stale questions.
 */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let isWanted = false;
  async function drain(): Promise<void> {
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      running = undefined;
    }
  }
  return () => {
    isWanted = true;
    running ??= drain();
    return running;
  };
}
