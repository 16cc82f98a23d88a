// A worker's loop, in a browser or in Node. Its first message is the compiled module.

import { answerer, buffersIn, type Request, release } from "./protocol.js";

export function serve(wasm: { initSync(input: { module: WebAssembly.Module }): unknown }): void {
  // In Node, link.ts puts the port here.
  const port: MessagePort = Reflect.get(globalThis, "parentPort") ?? globalThis;
  const answer = answerer(wasm);
  port.addEventListener("message", async ({ data }: MessageEvent<Request | WebAssembly.Module>) => {
    if (data instanceof WebAssembly.Module) return void wasm.initSync({ module: data });
    const reply = await answer(data);
    release(data);
    port.postMessage(reply, buffersIn(reply));
  });
}
