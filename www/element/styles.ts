// The element's styles. They are adopted, which a policy without style-src allows.

import list from "../overview/list.css?inline";
import advice from "../planner/advice.css?inline";
import base from "./base.css?inline";
import editor from "./editor.css?inline";
import element from "./element.css?inline";
import answer from "./views/answer.css?inline";

/** A sheet serves only the document that made it. */
const sheets = new WeakMap<Document, CSSStyleSheet>();

export function checkStyles(): void {
  if ("adoptedStyleSheets" in ShadowRoot.prototype && "replaceSync" in CSSStyleSheet.prototype) return;
  throw new Error(
    "This browser lacks constructable style sheets. A current Chrome, Edge, Firefox or Safari has them.",
  );
}

export function adoptStyles(root: ShadowRoot): void {
  const { ownerDocument } = root;
  if (!ownerDocument.defaultView) return;
  let sheet = sheets.get(ownerDocument);
  if (!sheet) {
    sheet = new ownerDocument.defaultView.CSSStyleSheet();
    sheet.replaceSync(base + editor + element + answer + list + advice);
    sheets.set(ownerDocument, sheet);
  }
  root.adoptedStyleSheets = [sheet];
}
