// `#sheets` in a module: the workbook reader is a chunk, loaded on first use.

export function loadSheets(): Promise<typeof import("./sheets.js")> {
  return import("./sheets.js");
}
