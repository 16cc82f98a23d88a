// `#binary` on the hosted site: a wasm module is a file, which compiles while it downloads.

const TYPE = "application/wasm";

export async function compileBinary(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`Part of howalike could not be loaded (${url}). Check the connection.`);
  // Browsers insist on the type, but cache the compiled code only of a response that is left as it came.
  const typed = response.headers.get("content-type") === TYPE;
  return WebAssembly.compileStreaming(
    typed ? response : new Response(response.body, { headers: { "content-type": TYPE } }),
  );
}
