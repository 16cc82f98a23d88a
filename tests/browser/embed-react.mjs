// A React 19 host for embed-hosts.test.mjs, which bundles it.

import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

const root = createRoot(document.querySelector("#app"));

globalThis.show = (props) => flushSync(() => root.render(createElement("how-alike", props)));
