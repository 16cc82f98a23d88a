// What a thread is asked to do: call the wasm exports, and hold the objects that they make.

export type Request =
  | { kind: "call"; id: number; name: string; args: unknown[] }
  | { kind: "create"; id: number; name: string; args: unknown[] }
  | { kind: "invoke"; id: number; object: number; name: string; args: unknown[] }
  /** Calls a method, and holds the object that it returns. */
  | { kind: "derive"; id: number; object: number; name: string; args: unknown[] }
  | { kind: "drop"; id: number; object: number };

export type Reply =
  | { kind: "done"; id: number; value: unknown }
  /** Bad input. The thread goes on. */
  | { kind: "refused"; id: number; message: string }
  /** A trap. The thread's memory can no longer be trusted. */
  | { kind: "crashed"; id: number; message: string };

type Callable = (...args: unknown[]) => unknown;
type Held = Record<string, Callable>;

/** The function that answers requests with the given exports, which may return promises. */
export function answerer(exports: object): (request: Request) => Promise<Reply> {
  const objects = new Map<number, Held>();

  function perform(request: Request): unknown {
    switch (request.kind) {
      case "call":
        return Reflect.get(exports, request.name)(...request.args);
      case "create":
        objects.set(request.id, Reflect.construct(Reflect.get(exports, request.name), request.args));
        return request.id;
      case "invoke":
        return objects.get(request.object)?.[request.name]?.(...request.args);
      case "derive":
        objects.set(request.id, perform({ ...request, kind: "invoke" }) as Held);
        return request.id;
      case "drop":
        objects.get(request.object)?.free?.();
        return objects.delete(request.object);
    }
  }

  return async (request) => {
    try {
      return { kind: "done", id: request.id, value: await perform(request) };
    } catch (error) {
      const kind = error instanceof WebAssembly.RuntimeError ? "crashed" : "refused";
      return { kind, id: request.id, message: error instanceof Error ? error.message : String(error) };
    }
  };
}

/** The buffers of the typed arrays in a value, to move rather than copy. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

/** Empties the typed arrays in a value. Their memory returns now, not at some later garbage collection. */
export function release(value: unknown): void {
  for (const buffer of buffersIn(value)) buffer.transfer?.(0);
}
