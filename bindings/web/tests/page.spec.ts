// The page as a user meets it.

import { expect } from "@playwright/test";
import { card, copied, downloaded, editor, link, pick, settled, test, type, visit } from "./support.ts";

const family = (assumption: string, name = "Mine"): string => `name = '${name}'
parameters = ["n", "k", "q"]
assume = ["1 << k << n", "q << 1", "${assumption}"]
coefficient = "(k/n)^count(vertices) * q^count(edges)"`;

const PROVED = family("q * k^2 << n");

/** It is beyond the prover, and at 10 vertices it has far too many instances to finish. */
const lemma = (vertices: number): string => `[[lemma]]
name = "Endless"
forall = ["a: proper"]
claim = "automorphisms(a) != 1009"
max_vertices = ${vertices}`;

test("the verdict follows the typing, and an old one never stands", async ({ page }) => {
  await visit(page);
  const badge = card(page, "check").locator(".badge");
  await type(page, PROVED);
  await expect(badge).toHaveText("proved");
  await expect(card(page, "proof")).toBeVisible();
  await type(page, family("q^2 * k^2 >> n"));
  await expect(badge).toHaveText("refuted");
  await page.keyboard.type("!");
  await expect(page.locator(".problem")).toHaveCount(1);
  await expect(badge).toHaveText("out of date");
});

for (const [tab, text, marked, line] of [
  ["family", 'parameters = ["n"]\nlet = { a = "1" } # 𝔼\ncoefficient = "2 * oops"', "oops", 3],
  ["family", 'parameters = ["n"]\ncoefficient = "𝑛 * 𝑛 * oops"', "oops", 2],
  ["shape", "u | w:oops u-w | v", "oops", 1],
  ["product", "u | u-v | v\n\n  2 * oops", "oops", 3],
  ["lemmas", '[[lemma]]\nname = "x"\nforall = ["a: left"]\nclaim = "oops > 1"', "oops", 4],
] as const) {
  test(`an error is marked at its place: ${tab}, line ${line}`, async ({ page }) => {
    await visit(page, link({ [tab]: text, tab }));
    await expect(page.locator(".cm-lintRange-error:visible")).toHaveText(marked);
    await page.getByRole("button", { name: `Line ${line}` }).click();
    await expect(editor(page)).toBeFocused();
    expect(await page.evaluate(() => String(getSelection()))).toBe(marked);
  });
}

test("what is typed survives a reload, an example and a link", async ({ page }) => {
  await visit(page);
  await type(page, PROVED);
  await page.getByLabel("axes").fill("q, k");
  await page.reload();
  await settled(page);
  await expect(page.getByLabel("axes")).toHaveValue("q, k");
  await expect(editor(page)).toContainText("Mine");

  await pick(page, "tensor-pca");
  await pick(page, "sparse-wigner");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(editor(page)).toContainText("Mine");

  await visit(page, link({ family: family("k << n", "Theirs"), tab: "family" }));
  await expect(editor(page)).toContainText("Theirs");
  await page.getByRole("tab", { name: "Shape" }).click();
  await visit(page);
  await expect(editor(page)).toContainText("Mine");
});

test("a link gives another reader the same result, unless it is cut short", async ({ page, browser }) => {
  await visit(page);
  await type(page, family("q * k^2 << n", "λ & 100% + #1"));
  await settled(page);
  const address = await copied(page, page.getByRole("button", { name: "Copy link" }));
  const other = await browser.newPage();
  await visit(other, address.slice(0, -1));
  await expect(other.locator("#notice")).toContainText("cut short");
  await visit(other, address);
  await expect(editor(other)).toContainText("λ & 100% + #1");
  expect(await downloaded(other, "check", "JSON")).toBe(await downloaded(page, "check", "JSON"));
  await other.close();
});

test("markup from a link stays text", async ({ page }) => {
  const markup = "</style></svg><b id=mine>bold</b>&amp;";
  const lemmas = `[[lemma]]\nname = '${markup}'\nsource = '${markup}'\nforall = ["a: left"]\nclaim = "count(U) >= 0"\nmax_vertices = 2`;
  for (const fields of [
    { family: family("q * k^2 << n", markup), tab: "family" },
    { family: PROVED, axes: markup, tab: "family" },
    { shape_family: markup, tab: "shape" },
    { lemmas, tab: "lemmas" },
  ] as Record<string, string>[]) {
    await visit(page, link(fields));
    await expect(page.locator("#results")).toContainText(markup);
    await expect(page.locator("#mine")).toHaveCount(0);
  }
});

test("a long search shows progress and stops, with no network", async ({ page, context }) => {
  await visit(page, link({ tab: "lemmas" }));
  await page.evaluate(() => document.fonts.ready);
  await context.setOffline(true);
  await type(page, lemma(10));
  await expect(page.locator("#stage")).toContainText("vertices");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("status")).toContainText("Stopped");
  await expect(card(page, "lemmas")).toBeHidden();
  await expect(editor(page)).toContainText("Endless");

  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.locator("#stage")).toContainText("vertices");
  await type(page, lemma(3));
  await expect(card(page, "lemmas")).toContainText("bounded");
});

test("a crash leaves the input, and the next job runs", async ({ page }) => {
  await visit(page, link({ tab: "lemmas" }));
  const [worker] = page.workers();
  await worker?.evaluate("host.begin = () => { throw new WebAssembly.RuntimeError('out of memory') }");
  await type(page, lemma(3));
  await expect(page.locator(".problem")).toContainText("out of memory");
  await expect(editor(page)).toContainText("Endless");
  await page.keyboard.press("Control+Enter");
  await expect(card(page, "lemmas")).toContainText("bounded");
});

test("input past a limit is refused, and does not crash", async ({ page }) => {
  const nested = `${"(".repeat(5000)}n${")".repeat(5000)}`;
  await visit(page, link({ family: `parameters = ["n"]\ncoefficient = "${nested}"`, tab: "family" }));
  await expect(page.locator(".problem")).toContainText("nest");
});

test("a result too large to lay out is a download", async ({ page }) => {
  await visit(page, link({ product: "u | u-v | v\n".repeat(9), tab: "product" }));
  await expect(card(page, "product")).toContainText("too large");
  expect(await downloaded(page, "product", "Text")).toContain("n^(9/2)");
});

test("the keyboard reaches everything", async ({ page }) => {
  await visit(page);
  const press = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "ArrowRight", "Tab", "Tab", "ControlOrMeta+a");
  await page.keyboard.type("u | u-w w-v | v");
  await settled(page);
  await press("Tab", "Tab", "Tab", "Enter");
  await expect(page.locator("#notice")).toContainText("Copied the LaTeX");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("tikzpicture");
});

test("every tab fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await visit(page);
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await settled(page);
    await expect(page.locator(".card:visible svg").first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
