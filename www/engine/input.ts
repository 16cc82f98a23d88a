// The inputs that `read` takes.

/** Text, bytes, or a file. */
export type Input = string | ArrayBuffer | ArrayBufferView | Blob;

export function listOf(input: Input | Iterable<Input>): Input[] {
  const isList = typeof input === "object" && input && Symbol.iterator in input && !ArrayBuffer.isView(input);
  return (isList ? [...input] : [input]) as Input[];
}

/** Bytes, or for text a close lower bound. */
export function sizeOf(input: Input): number {
  if (typeof input === "string") return input.length;
  const size: unknown = input && (Reflect.get(Object(input), "byteLength") ?? (input as Blob).size);
  if (typeof size === "number") return size;
  throw new Error("read takes text, bytes, a file, or a list of them with one sample in each.");
}

export function nameOf(input: Input): string {
  return (input as Partial<File> | undefined)?.name ?? "";
}

/** The input as it is now. Bytes are copied, since their owner may change them. */
export function snapshot(input: Input): string | Uint8Array | Blob {
  if (typeof input === "string" || "arrayBuffer" in input) return input;
  const { buffer, byteOffset } = ArrayBuffer.isView(input) ? input : { buffer: input, byteOffset: 0 };
  return new Uint8Array(buffer, byteOffset, input.byteLength).slice();
}
