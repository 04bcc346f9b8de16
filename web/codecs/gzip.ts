// Gzip for buffers that Flamelet itself writes, such as the engine and exports. A user's files go through gunzip.ts.
type Bytes = Uint8Array<ArrayBuffer>;

async function through(bytes: Bytes, stream: CompressionStream | DecompressionStream): Promise<Bytes> {
  return new Uint8Array(await new Response(new Response(bytes).body?.pipeThrough(stream)).arrayBuffer());
}

export const gzipped = (bytes: Bytes): Promise<Bytes> => through(bytes, new CompressionStream("gzip"));
export const gunzipped = (bytes: Bytes): Promise<Bytes> => through(bytes, new DecompressionStream("gzip"));
