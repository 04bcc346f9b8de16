interface Kinds {
  ArrayBuffer: ArrayBuffer;
  Blob: Blob;
  File: File;
  ReadableStream: ReadableStream<Uint8Array>;
  Response: Response;
  URL: URL;
}

/** `instanceof` misses an object from another frame, and the tag misses a subclass that has its own. */
export function isKind<Name extends keyof Kinds>(value: unknown, name: Name): value is Kinds[Name] {
  return value instanceof globalThis[name] || Object.prototype.toString.call(value) === `[object ${name}]`;
}
