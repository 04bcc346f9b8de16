// A helper thread in Node. See web/engine/helpers.ts.
import { parentPort, workerData } from "node:worker_threads";
import { Engine } from "../engine/engine.ts";
import { doJobs } from "../engine/helper-jobs.ts";
import { gunzip } from "../node/gunzip.ts";
import { fileAt, inputOf } from "../node/read.ts";

void Engine.create(workerData.module, gunzip).then((engine) =>
  doJobs(
    engine,
    workerData.jobs,
    async ({ handle }) => inputOf(await fileAt(String(handle)), {}),
    (news, transfer) => parentPort?.postMessage(news, transfer),
  ),
);
