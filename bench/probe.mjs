// Runs in the page, before its own script. It times the viewer from outside: by its worker's messages and its frames.
export function installProbe() {
  const probe = {
    /** Time spent waiting for the worker, or in a frame's callbacks, since this was last cleared. */
    work: 0,
    waiting: new Map(),
    /** Called after a frame that drew the answer to a new state. */
    onDrawn: () => {},
    stage: "idle",
    frame: () => new Promise((resolve) => requestFrame(() => setTimeout(resolve))),
  };
  const requestFrame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) =>
    requestFrame((time) => {
      const start = performance.now();
      callback(time);
      probe.work += performance.now() - start;
      if (probe.stage !== "answered") return;
      probe.stage = "idle";
      probe.onDrawn();
    });
  let busySince = 0;
  window.Worker = class extends Worker {
    /** @param {ConstructorParameters<typeof Worker>} args */
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        const method = probe.waiting.get(data.id);
        if (!probe.waiting.delete(data.id)) return;
        if (probe.waiting.size === 0) probe.work += performance.now() - busySince;
        if (method === "apply") probe.stage = "applied";
        const isLastPicture = method === "picture" && ![...probe.waiting.values()].includes("picture");
        if (isLastPicture && probe.stage === "applied") probe.stage = "answered";
      });
    }

    /** @override */
    postMessage(/** @type {{id?: number, method?: string}} */ message, /** @type {any} */ transfer) {
      if (probe.waiting.size === 0) busySince = performance.now();
      if (message.method) probe.waiting.set(message.id, message.method);
      super.postMessage(message, transfer);
    }
  };
  Object.assign(window, { probe });
  return probe;
}

/** @typedef {ReturnType<typeof installProbe>} Probe */
