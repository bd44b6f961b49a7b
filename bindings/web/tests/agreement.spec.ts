// The page gives what the command gives, byte for byte.

import { expect, type Page } from "@playwright/test";
import {
  card,
  command,
  compressedSizes,
  copied,
  download,
  downloaded,
  FAMILIES,
  link,
  pick,
  settled,
  test,
  visit,
} from "./support.ts";

const LEMMAS = "../../docs/examples/tradeoff.toml";

/** Where the command names its input file, the page says `family` or `lemmas`. */
async function agrees(page: Page, name: string, ...words: string[]): Promise<void> {
  const { status, stdout, stderr } = command(...words, "--format", "json");
  if (status !== 2)
    return expect(await downloaded(page, name, "JSON")).toBe(stdout.replaceAll(LEMMAS, "lemmas"));
  const message = /^error: (.+)/.exec(stderr)?.[1] ?? stderr;
  await expect(page.locator("#problems")).toContainText(message.replace(`${words[1]} `, "family "));
}

async function certifies(page: Page, name: string, ...words: string[]): Promise<void> {
  const { status, stdout } = command("verify", ...words, await download(page, name, "Certificate"));
  expect(status, stdout).toBe(0);
}

for (const family of FAMILIES) {
  test(`the built-in family ${family}`, async ({ page }) => {
    await visit(page, link({ family: " ", tab: "family" }));
    await pick(page, family);
    for (const options of [[], ["--low-degree"]]) {
      await page.getByLabel("Question").selectOption(options.length > 0 ? "low_degree" : "conditions");
      await settled(page);
      await agrees(page, "check", "check", family, ...options);
      await agrees(page, "region", "region", family, ...options);
      const verdict = await card(page, "check").locator(".badge").textContent();
      if (verdict === "proved" || verdict === "refuted") await certifies(page, "check", family, ...options);
    }
  });
}

test("the examples are the built-in families", async ({ page }) => {
  await visit(page);
  const names = await page.locator(".examples:visible option").allTextContents();
  expect(names.slice(2)).toEqual(FAMILIES);
  expect(FAMILIES).toContain("tensor-pca");
});

test("a family's options, proof, diagram and LaTeX", async ({ page }) => {
  await visit(page);
  await pick(page, "sparse-wigner");
  await page.getByLabel("floating component").check();
  await page.getByLabel("axes").fill("lambda, k");
  await settled(page);
  const family = ["sparse-wigner", "--connected"];
  await agrees(page, "check", "check", ...family);
  await certifies(page, "check", ...family);
  await expect(card(page, "proof").locator(".proof").first()).toBeVisible();
  const diagram = ["report", ...family, "--diagram", "--axes", "lambda,k"];
  expect(await downloaded(page, "diagram", "SVG")).toBe(command(...diagram, "--format", "svg").stdout);
  const jobs = { check: ["check", ...family], region: ["region", ...family], diagram };
  for (const [name, words] of Object.entries(jobs)) {
    const latex = await copied(page, card(page, name).getByRole("button", { name: "Copy LaTeX" }));
    expect(latex).toBe(command(...words, "--format", "latex").stdout);
    await page.getByRole("button", { name: "Close" }).click();
  }
});

test("a shape", async ({ page }) => {
  const shape = "a b | s:sample a-s b-s s-x s-y s-z | x y z";
  await visit(page, link({ shape, shape_family: "sparse-pca", shape_proof: "on", tab: "shape" }));
  await expect(card(page, "shape").locator("svg").first()).toBeVisible();
  await agrees(page, "shape", "shape", shape, "--family", "sparse-pca", "--proof");
});

test("a product in the family of the first tab", async ({ page }) => {
  const factors = ["u | | v", "u | x:coordinate v-x^2 | v"];
  const family = command("new", "ellipsoid").stdout;
  const options = { product_family: "as typed", basis: "orthonormal", sum_over: "maps" };
  await visit(page, link({ product: factors.join("\n\n"), family, ...options, tab: "product" }));
  await agrees(
    page,
    "product",
    "multiply",
    ...factors,
    "--family=ellipsoid",
    "--basis=orthonormal",
    "--sum-over=maps",
  );
});

test("a lemma file", async ({ page }) => {
  await visit(page, link({ tab: "lemmas" }));
  await agrees(page, "lemmas", "test", LEMMAS);
  await certifies(page, "lemmas", LEMMAS);
});

test("the download is under 3 MB", () => {
  expect(compressedSizes().reduce((sum, [, size]) => sum + size, 0)).toBeLessThan(3_000_000);
});
