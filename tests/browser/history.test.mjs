// The user's data come back: by undo, from the recent data, and after a reload.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  box,
  compared,
  csvOf,
  drop,
  linkTo,
  paste,
  pasteCells,
  press,
  resultOf,
  sample,
  upload,
} from "./helpers.mjs";
import { testSite } from "./site.mjs";

const site = await testSite();

async function open(t, path, prepare) {
  const page = await site.open(path, {}, prepare);
  t.after(() => page.context().close());
  return page;
}

async function type(page, ...sizes) {
  for (const [i, n] of sizes.entries()) await box(page, i + 1).fill(sample(n, i).join("\n"));
  await compared(page, ...sizes.map((n, i) => `Group ${i + 1} ${n}`));
}

async function reopen(page, title) {
  if (!(await page.locator("#recent[open]").count())) await page.getByText("Recent data (").click();
  await page.locator("#recent").getByRole("button", { name: title }).first().click();
}

/** Whether leaving the page would lose nothing, by its own account. */
const isKept = (page) =>
  page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));

const cellsOf = (a, b) => [[a, b], ...sample(12, 0).map((x, i) => [x, ((i * 5) % 12) + 0.25])];
const groupsOf = (...names) => names.map((name, i) => ({ name, values: sample(15, i) }));

test("examples, edited or not, never push out the user's data", async (t) => {
  const page = await open(t);
  await type(page, 21, 22);
  await press(page, "Three species");
  await box(page, 1).press("End");
  await box(page, 1).press("Space");
  await press(page, "Penguin flippers");
  await page.reload();
  await press(page, "Restore my previous data");
  await compared(page, "Group 1 21", "Group 2 22");

  for (const name of ["one", "two"]) {
    await upload(page, `${name}.csv`, csvOf(`${name} a`, `${name} b`));
    await compared(page, `${name} a 30`, `${name} b 40`);
  }
  for (const name of ["p", "q"]) {
    await pasteCells(page, cellsOf(`${name}x`, `${name}y`));
    await compared(page, `${name}x 12`, `${name}y 12`);
  }
  for (const name of ["k", "l"]) {
    await page.goto(site.url + linkTo(groupsOf(`${name}x`, `${name}y`)));
    await compared(page, `${name}x 15`, `${name}y 15`);
  }
  await reopen(page, "kx, ky");
  await compared(page, "kx 15", "ky 15");
  await reopen(page, "one.csv");
  await compared(page, "one a 30", "one b 40");
  await page
    .locator("#recent")
    .getByRole("button", { name: /^Pasted table/ })
    .last()
    .click();
  await compared(page, "px 12", "py 12");
  await reopen(page, "Group 1, Group 2");
  await compared(page, "Group 1 21", "Group 2 22");
});

test("undo and redo cover data, settings and view, by button and key, across a reload", async (t) => {
  const page = await open(t);
  await type(page, 21, 22);
  await box(page, 2).press("ControlOrMeta+End");
  await page.waitForTimeout(1100);
  await box(page, 2).pressSequentially("\n1.5\n2.5");
  await compared(page, "Group 1 21", "Group 2 24");
  await page.getByText("Method and checks").click();
  await page.getByLabel("Estimator", { exact: true }).selectOption("kde");
  await page.reload();
  assert.equal((await resultOf(page)).settings.method, "kde");
  await press(page, "Undo");
  assert.equal((await resultOf(page)).settings.method, "auto");
  await box(page, 2).press("ControlOrMeta+Z");
  await compared(page, "Group 1 21", "Group 2 22");
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await compared(page, "Group 1 21", "Group 2 24");

  // An edit after an undo ends the redo, but what was undone is still among the recent data.
  await press(page, "Undo");
  await box(page, 1).fill(`${await box(page, 1).inputValue()}\n0.5`);
  await compared(page, "Group 1 22", "Group 2 22");
  await reopen(page, "Group 1, Group 2");
  await compared(page, "Group 1 21", "Group 2 24");
});

test("large data survive a duplicated tab and a week, are unreadable to other tabs, and can be erased", async (t) => {
  const context = await site.browser.newContext();
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(site.url);
  await type(page, 21, 22);
  await box(page, 2).fill("");
  await paste(page, `${sample(60_000, 0).join("\n")}\n1.23456789`);
  await compared(page, "Group 1 21", "Group 2 60001");
  await isKept(page);
  const stored = () =>
    page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const all = await result(
        (await result(indexedDB.open("howalike-work"))).transaction("work").objectStore("work").getAll(),
      );
      return all.filter((value) => value.byteLength).map((bytes) => new TextDecoder().decode(bytes));
    });
  assert.deepEqual(
    (await stored()).map((text) => text.includes("1.23456789")),
    [false],
  );

  const [copy] = await Promise.all([
    context.waitForEvent("page"),
    page.evaluate(() => void open(location.href)),
  ]);
  await compared(copy, "Group 1 21", "Group 2 60001");
  await press(copy, "Clear group 2");
  await type(copy, 8, 9);
  await copy.close();
  await page.goto("about:blank");
  await context.clock.setFixedTime(Date.now() + 7 * 24 * 3600_000);
  const stranger = await context.newPage();
  await stranger.goto(site.url);
  await compared(stranger, "Adélie 151", "Chinstrap 68");
  assert.equal(await stranger.locator("#recent").count(), 0);
  await page.goBack();
  await compared(page, "Group 1 21", "Group 2 60001");

  await page.getByText("Recent data").click();
  await press(page, "Erase all my data");
  await page.locator("how-alike[state=empty]").waitFor();
  assert.deepEqual(await stored(), []);
  assert.ok(await page.evaluate(() => !JSON.stringify(sessionStorage).includes("-3.7136")));
});

test("data that the browser has deleted are reported, and no example stands in for them", async (t) => {
  const page = await open(t);
  await upload(page, "mine.csv", csvOf("a", "b"));
  await compared(page, "a 30", "b 40");
  await isKept(page);
  await page.goto(`${site.url}lab.html`);
  await page.evaluate(
    () =>
      new Promise((resolve) =>
        indexedDB.deleteDatabase("howalike-work").addEventListener("success", resolve),
      ),
  );
  await page.goto(site.url);
  await page.locator("#alert").getByText("The browser has deleted data").waitFor();
  await page.locator("how-alike[state=empty]").waitFor();
});

test("where nothing can be stored, the page works and asks before it is left", async (t) => {
  const page = await open(t, "", () => {
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  });
  const mayLeave = () => page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await resultOf(page);
  assert.equal(await mayLeave(), true);
  await type(page, 21, 22);
  assert.equal(await mayLeave(), false);
});

test("what is typed after a damaged link survives a reload", async (t) => {
  const page = await open(t, linkTo(groupsOf("a", "b")).slice(0, -20));
  await page.locator("#alert").getByText("link is damaged").waitFor();
  await page.locator("how-alike[state=empty]").waitFor();
  await type(page, 21, 22);
  await page.reload();
  await compared(page, "Group 1 21", "Group 2 22");
});

test("a second file, or a range pasted into the second box, joins the first sample", async (t) => {
  const page = await open(t);
  await resultOf(page);
  await drop(page, "old.txt", sample(21, 0).join("\n"));
  await drop(page, "new.txt", sample(22, 1).join("\n"));
  await compared(page, "old 21", "new 22");
  await page.locator("#another-file").setInputFiles({
    name: "third.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(sample(23, 1).join("\n")),
  });
  await compared(page, "old 21", "new 22", "third 23");
  await press(page, "Remove old.txt");
  await compared(page, "new 22", "third 23");

  await press(page, "Penguin flippers");
  await box(page, 1).press("ControlOrMeta+A");
  await pasteCells(
    page,
    sample(21, 0).map((x) => [x]),
  );
  await box(page, 2).focus();
  await pasteCells(page, cellsOf("left", "right"));
  await compared(page, "Group 1 21", "left 12", "right 12");
  await press(page, "Open it by itself");
  await compared(page, "left 12", "right 12");
});

test("names, the axis and ticks outlast each other and a reload, after which roles can still be changed", async (t) => {
  const page = await open(t);
  const rows = sample(90, 0).map((x, i) => `${"abc"[i % 3]},${i < 40 ? "north" : "south"},${x}`);
  await upload(page, "sites.csv", `arm,site,mass\n${rows.join("\n")}`);
  await page.getByRole("combobox", { name: "Groups" }).selectOption("arm");
  await page.getByLabel("Name of a").fill("Placebo");
  await page.getByLabel("Axis label").fill("Mass (kg)");
  await page.getByLabel("Compare b").uncheck();
  await compared(page, "Placebo 30", "c 30");
  await isKept(page);
  await page.reload();
  await compared(page, "Placebo 30", "c 30");
  assert.equal(await page.getByLabel("Axis label").inputValue(), "Mass (kg)");
  await page.getByLabel("Role of site").selectOption("group");
  await compared(page, "north 40", "south 50");

  await press(page, "Edit the values");
  await box(page, 1).fill(`${await box(page, 1).inputValue()}, 0.5`);
  await compared(page, "north 41", "south 50");
  await reopen(page, "sites.csv");
  await compared(page, "north 40", "south 50");
});
