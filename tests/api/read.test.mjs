import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { read } from "howalike";

const at = (path) => new URL(path, import.meta.url);
const input = (name) => readFileSync(at(`../fixtures/inputs/${name}`));
const workbook = (name) => readFileSync(at(`../read/workbooks/${name}`));
const sizes = ({ groups }) => Object.fromEntries(groups.map(({ name, values }) => [name, values.length]));
const plain = ({ groups }) => Object.fromEntries(groups.map(({ name, values }) => [name, [...values]]));
const note = ({ notes }, wanted) => notes.find(({ code }) => code === wanted)?.message ?? "";

test("one decimal mark holds for a whole column", async () => {
  assert.deepEqual(plain(await read(input("11_decimal_comma.csv"))), {
    a: [0.512, 0.75, 1.031, 0.208, 0.9, 1],
    b: [1.204, 2, 1.9, 2.34, 1.777, 1.45],
  });
  await assert.rejects(read("1,204\n2,340"), { code: "ambiguous-decimal" });
});

test("UTF-16, Windows-1252 and UTF-8 give the same groups", async () => {
  const expected = await read(input("12c_utf8_bom.csv"));
  assert.deepEqual([sizes(expected), expected.label], [{ Köln: 12, Århus: 12 }, "Größe"]);
  const others = [
    input("12a_utf16.csv"),
    input("12a_utf16.csv").swap16(),
    input("12b_cp1252.csv"),
    input("12c_utf8_bom.csv").subarray(3),
  ];
  for (const bytes of others) assert.deepEqual((await read(bytes)).groups, expected.groups);
  assert.deepEqual(plain(await read(Buffer.from("x\n\x805\n\x966", "latin1"))), { x: [5, -6] });
  assert.deepEqual(sizes(await read("group,v\nKöln,1\nKo\u0308ln,2")), { Köln: 2 });
});

test("titles, ragged columns and missing cells", async () => {
  const titled = await read(input("13_title_line.csv"));
  assert.deepEqual(sizes(titled), { a: 12, b: 12 });
  assert.match(note(titled, "title"), /Run of 3 May/);
  const ragged = await read(input("14_ragged.tsv"));
  assert.deepEqual([sizes(ragged), ragged.notes], [{ a: 20, b: 9, c: 14 }, []]);
  const gappy = await read(input("15_missing.csv"));
  assert.deepEqual(sizes(gappy), { a: 10, b: 11 });
  assert.match(note(gappy, "missing"), /3 missing/);
  assert.match(note(gappy, "bounds"), /“<0.5” on line 22/);
});

test("every kind of input, with or without a worker", async () => {
  const bytes = new TextEncoder().encode("1 2 3");
  for (const workers of [0, 1]) {
    for (const one of ["1 2 3", bytes, bytes.buffer, new Blob([bytes]), [new File([bytes], "x.txt")]]) {
      assert.deepEqual((await read(one, { workers })).groups, [
        { name: "Sample", values: Float64Array.of(1, 2, 3) },
      ]);
    }
  }
  for (const wrong of [undefined, null, 5, {}, [1, 2]]) await assert.rejects(read(wrong), /read takes text/);
  await assert.rejects(read([]), /empty/);
  await assert.rejects(read("1 2", { decimal: "comma" }), /option.*comma/);
  await assert.rejects(read("1 2", { values: "x" }), /unknown field `values`/);
});

test("several files are one sample each, read by the same column", async () => {
  const files = [
    new File(["mass,n\n1.5,7\n2,8"], "before.csv"),
    new File(["n,mass\n7.5,3\n8.5,NA"], "after.csv"),
  ];
  const result = await read(files);
  assert.deepEqual(plain(result), { before: [1.5, 2], after: [3] });
  assert.equal(result.leftOut[0].file, "after.csv");
  assert.deepEqual(plain(await read(files, { groups: ["after"] })), { after: [3] });
  await assert.rejects(read([...files, new File([""], "lost.csv")]), /lost\.csv: .*empty/);
});

for (const extension of ["xlsx", "xls", "ods"]) {
  test(`a workbook saved as .${extension}`, async () => {
    const bytes = workbook(`masses.${extension}`);
    const result = await read(bytes);
    assert.deepEqual(plain(result), { Köln: [1.204, 2.125, 3], Århus: [4.375, 5.625, 6] });
    assert.deepEqual([result.sheet, result.sheets], ["Masses", ["About", "Masses", "Wide"]]);
    assert.deepEqual(
      result.leftOut.map(({ line, text }) => [line, text]),
      [
        [6, "lost"],
        [9, ""],
      ],
    );
    assert.deepEqual(plain(await read(bytes, { sheet: "Wide", workers: 0 })), { a: [1, 2, 3], b: [4, 5] });
    await assert.rejects(read(bytes, { sheet: "Long" }), /no sheet “Long”/);
    await assert.rejects(read(bytes.subarray(0, 700)), /damaged/);
  });
}

test("files must share their unit", async () => {
  assert.equal((await read(["1.5 sec\n2 sec", "3 s\n4 s"])).unit, "s");
  await assert.rejects(read(["850 ms\n900 ms", "3 s\n4 s"]), { code: "mixed-units" });
});

test("the limits are refused by name", async () => {
  await assert.rejects(read(new Uint8Array(101 << 20)), /100 MB/);
  await assert.rejects(read(`a,b,c,d,e\n${"1,1,1,1,1\n".repeat(1_000_001)}`), /5 million/);
  // An archive's directory states each unpacked size 24 bytes into the entry.
  const swollen = workbook("masses.xlsx");
  swollen.writeUInt32LE(101 << 20, swollen.indexOf("PK\x01\x02") + 24);
  await assert.rejects(read(swollen), /Unpacked.*100 MB/);
});

test("a large input reports progress, keeps its line numbers and can be stopped", async () => {
  const text = `g,v\r\n${"Köln,1.25\r\nOslo,2.5\r\n".repeat(250_000)}Oslo,lost`;
  const shares = [];
  const result = await read(text, { onProgress: (share) => shares.push(share) });
  assert.deepEqual(sizes(result), { Köln: 250_000, Oslo: 250_000 });
  assert.equal(result.leftOut[0].line, 500_002);
  assert.ok(shares.length > 4 && shares.at(-1) === 1);
  const stop = new AbortController();
  await assert.rejects(read(text, { signal: stop.signal, onProgress: () => stop.abort() }), {
    name: "AbortError",
  });
});

const published = at("../../../shared/files/");
const skip = !existsSync(new URL("README.md", published)) && "../shared/files is absent";

test("published files give the counts and means in their README", { skip }, async () => {
  const sections = readFileSync(new URL("README.md", published), "utf8").split("\n## ").slice(1);
  assert.ok(sections.length > 0);
  for (const section of sections) {
    const bytes = readFileSync(new URL(section.split("\n")[0], published));
    const [, value, ...groupings] =
      section.match(/Columns: value `(.+?)`, group `(.+?)`(?:; then group `(.+?)`)?/) ?? [];
    const optionSets = value ? groupings.filter(Boolean).map((group) => ({ value, group })) : [{}];
    const results = await Promise.all(optionSets.map((options) => read(bytes, options)));
    if (results[0].columns.length === 2) assert.deepEqual((await read(bytes)).groups, results[0].groups);
    // Of these, only Gapminder's countries are units that the file names.
    const units = results.map(({ roles }) => roles.id || roles.paired || roles.serial);
    assert.deepEqual(new Set(units), new Set([section.startsWith("gapminder") && "country"]), section);
    const groups = new Map(
      results.flatMap((result) => result.groups).map(({ name, values }) => [name, values]),
    );
    const rows = [...section.matchAll(/^\| ([^(].*?) \| ([1-9]\d*) \| \d+ \| (.+?) \|/gm)];
    assert.equal(groups.size, rows.length, section);
    for (const [, name, n, mean] of rows) {
      assert.equal(groups.get(name)?.length, Number(n), name);
      assert.ok(Math.abs(groups.get(name).reduce((a, b) => a + b) / n / mean - 1) < 1e-10, name);
    }
  }
});
