import workerSource from "built:worker";

let url: string | undefined;

export function startWorker(): Worker {
  // From file://, Chromium makes a classic worker from a blob but refuses a module one.
  url ??= URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  return new Worker(url, { name: "flamelet" });
}
