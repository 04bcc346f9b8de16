interface Kinds {
  ArrayBuffer: ArrayBuffer;
  Blob: Blob;
  File: File;
  ReadableStream: ReadableStream<Uint8Array>;
  Response: Response;
  URL: URL;
}

/** Unlike `instanceof`, this also holds for an object from another frame. A File is not of the kind Blob. */
export function isKind<Name extends keyof Kinds>(value: unknown, name: Name): value is Kinds[Name] {
  return Object.prototype.toString.call(value) === `[object ${name}]`;
}
