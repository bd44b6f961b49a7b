// Prints the figures of docs/browser.md. A time is the best of two, and nothing here fails for being slow.

import { readFileSync } from "node:fs";
import { command, compressedSizes, FAMILIES, link, settled, test, visit } from "./support.ts";

interface Case {
  /** Each page to visit, with the commands that give what it shows. */
  pages: [fields: Record<string, string>, commands: string[][]][];
  name: string;
}

const family = (name: string): Case["pages"][number] => [
  { family: command("new", name).stdout, tab: "family" },
  [
    ["region", name],
    ["report", name, "--diagram"],
    ["check", name],
  ],
];

const lemmas = (name: string): Case => {
  const path = `../../rules/${name}.toml`;
  return {
    name: `the lemma file ${name}`,
    pages: [[{ lemmas: readFileSync(path, "utf8"), tab: "lemmas" }, [["test", path]]]],
  };
};

const factors = Array<string>(6).fill("u | u-v | v");
const CASES: Case[] = [
  { name: `all ${FAMILIES.length} built-in families`, pages: FAMILIES.map(family) },
  ...["tensor-pca", "planted-clique", "mpw"].map((name) => ({ name, pages: [family(name)] })),
  {
    name: "a product of 6 edges",
    pages: [[{ product: factors.join("\n"), tab: "product" }, [["multiply", ...factors]]]],
  },
  ...["separators", "intersections"].map(lemmas),
];

async function best(time: () => Promise<number>): Promise<number> {
  return Math.min(await time(), await time());
}

test("times", async ({ page }) => {
  test.setTimeout(0);
  console.log("| input | command | page | ratio |\n|---|---|---|---|");
  for (const { name, pages } of CASES) {
    let [native, browser] = [0, 0];
    for (const [fields, commands] of pages) {
      native += await best(async () => {
        const started = performance.now();
        for (const words of commands) command(...words, "--threads", "1", "--format", "html");
        return (performance.now() - started) / 1000;
      });
      await visit(page, link(fields));
      browser += await best(async () => {
        await page.getByRole("button", { name: "Run" }).click();
        await settled(page);
        return page.evaluate(() => (performance.getEntriesByName("run").at(-1)?.duration ?? NaN) / 1000);
      });
    }
    console.log(
      `| ${name} | ${native.toFixed(3)} s | ${browser.toFixed(3)} s | ${(browser / native).toFixed(1)} |`,
    );
  }
});

test("sizes", () => console.table(Object.fromEntries(compressedSizes())));
