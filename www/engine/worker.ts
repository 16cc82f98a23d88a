// The script of a worker, in a browser or in Node. Its first message is the compiled module.

import * as wasm from "#wasm/wasm.js";
import { answerer, buffersIn, type Request } from "./protocol.js";

// In Node, thread.ts puts the port here.
const port: MessagePort = Reflect.get(globalThis, "parentPort") ?? globalThis;
const answer = answerer(wasm);

port.addEventListener("message", ({ data }: MessageEvent<Request | WebAssembly.Module>) => {
  if (data instanceof WebAssembly.Module) return void wasm.initSync({ module: data });
  const reply = answer(data);
  port.postMessage(reply, buffersIn(reply));
});
