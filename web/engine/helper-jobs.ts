import type { Input } from "../codecs/chunks.ts";
import type { Engine } from "./engine.ts";
import { asFlameletError } from "./errors.ts";
import type { Assignment, Job, JobNews } from "./helpers.ts";

/** What a helper does. It reports no error: the main engine then reads that job itself, and meets the error in order. */
export async function doJobs(
  engine: Engine,
  jobs: Assignment,
  inputOf: (job: Job) => Input | Promise<Input>,
  post: (news: JobNews, transfer: ArrayBuffer[]) => void,
): Promise<void> {
  for (const [id, job] of jobs) {
    post({ id, hasEnded: false }, []);
    try {
      const bytes = await engine.readForAnother(await inputOf(job), job.part);
      post({ id, hasEnded: true, bytes }, bytes ? [bytes.buffer] : []);
    } catch (fault) {
      post({ id, hasEnded: true }, []);
      if (asFlameletError(fault).isFatal) return;
    }
  }
}
