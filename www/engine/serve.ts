// A worker's loop, in a browser or in Node. Its first message is the compiled module.

import { answerer, buffersIn, type Request, release } from "./protocol.js";

export function serve(wasm: { initSync(input: { module: WebAssembly.Module }): unknown }): void {
  // In Node, link.ts puts the port here.
  const port: MessagePort = Reflect.get(globalThis, "parentPort") ?? globalThis;
  const answer = answerer(wasm);

  async function handle(data: Request | WebAssembly.Module): Promise<void> {
    if (data instanceof WebAssembly.Module) return void wasm.initSync({ module: data });
    const reply = await answer(data);
    release(data);
    port.postMessage(reply, buffersIn(reply));
  }

  // A browser tells the worker's owner of an uncaught error, but not of a rejected promise.
  const raise = (error: unknown) =>
    queueMicrotask(() => {
      throw error;
    });
  port.addEventListener("message", ({ data }) => handle(data).catch(raise));
}
