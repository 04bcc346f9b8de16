// Inflates a large gzip in another worker, while this one parses what has come back.
import { type Chunks, chunksOf, peek } from "../codecs/chunks.ts";
import { gunzip } from "../codecs/gunzip.ts";
import { messageOf } from "./errors.ts";

/** Below this, a helper saves no more time than starting it costs. */
const LEAST_SIZE = 10 * 2 ** 20;
/** These bound what the helper can have inflated ahead, since deflate expands at most about 1,000 times. */
const PIECE_SIZE = 2 ** 16;
const PIECES_AHEAD = 6;
const MOST_MILLISECONDS_TO_START = 2000;

type Reply = Uint8Array | "ready" | "wants a piece" | "ended" | { error: string };

const messagesAt = <Message>(port: MessagePort) =>
  chunksOf<Message>(
    new ReadableStream({
      start(queue) {
        port.onmessage = ({ data }) => queue.enqueue(data);
      },
    }),
  );

/** In the helper. An empty piece is the end of the file. */
export async function inflateFor(port: MessagePort): Promise<void> {
  const reply = (message: Reply, transfer: Transferable[] = []) => port.postMessage(message, transfer);
  const messages = messagesAt<Uint8Array>(port)[Symbol.asyncIterator]();
  async function* pieces(): Chunks {
    for (let next = await messages.next(); next.value.length > 0; next = await messages.next()) {
      reply("wants a piece");
      yield next.value;
    }
  }
  reply("ready");
  try {
    for await (const chunk of gunzip(pieces())) reply(chunk, [chunk.buffer]);
    reply("ended");
  } catch (fault) {
    reply({ error: messageOf(fault) });
  }
  close();
}

async function* piecesOf(chunks: Chunks): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_SIZE) yield chunk.slice(at, at + PIECE_SIZE);
  }
}

export async function* gunzipAside(compressed: Chunks, startHelper: (port: MessagePort) => void): Chunks {
  const { head, all } = await peek(compressed, LEAST_SIZE);
  if (head.length < LEAST_SIZE) return yield* gunzip(all);
  const { port1: port, port2 } = new MessageChannel();
  startHelper(port2);
  const hasStarted = await new Promise<boolean>((resolve) => {
    port.onmessage = () => resolve(true);
    setTimeout(resolve, MOST_MILLISECONDS_TO_START, false);
  });
  if (!hasStarted) return yield* gunzip(all);
  const replies = messagesAt<Reply>(port);
  const pieces = piecesOf(all);
  async function sendPiece(): Promise<void> {
    const piece = (await pieces.next()).value ?? new Uint8Array();
    port.postMessage(piece, [piece.buffer]);
  }
  try {
    for (let sent = 0; sent < PIECES_AHEAD; sent++) await sendPiece();
    for await (const reply of replies) {
      if (reply === "ended") return;
      if (reply instanceof Uint8Array) yield reply;
      else if (typeof reply === "object") throw new Error(reply.error);
      else await sendPiece();
    }
  } finally {
    // The reader may have stopped early, and the helper would wait for good.
    port.postMessage(new Uint8Array());
    port.close();
    await pieces.return(undefined);
  }
}
