// A site that lasts as long as a file of tests, which fails if any of its pages threw.

import assert from "node:assert/strict";
import { after } from "node:test";
import { startSite } from "./harness.mjs";

export async function testSite(files) {
  const site = await startSite(files);
  after(async () => {
    await site.close();
    assert.deepEqual(site.errors, []);
  });
  return site;
}
