import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** Every test also fails if the page throws, breaks its own security policy, or asks for anything but its files. */
export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      const path = request.url().replace(`${baseURL}`, "").split("#")[0] ?? "";
      if (request.method() !== "GET" || !/^(assets\/[\w.-]+|blob:.*|data:.*|)$/.test(path)) faults.push(path);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

const PROGRAM = process.env.SHAPEPROOF ?? "../../target/release/shapeproof";

export function command(...words: string[]): { status: number | null; stdout: string; stderr: string } {
  const { error, ...ended } = spawnSync(PROGRAM, words, { encoding: "utf8", maxBuffer: Infinity });
  if (error) throw error;
  return ended;
}

export const FAMILIES = command("new", "--list").stdout.trim().split("\n");

export const card = (page: Page, name: string): Locator => page.locator(`[data-card=${name}]`);
export const editor = (page: Page): Locator => page.locator(".cm-content:visible");
export const link = (fields: Record<string, string>): string => `./#${new URLSearchParams(fields)}`;

export async function settled(page: Page): Promise<void> {
  await page.locator("#results:is([data-state=done], [data-state=failed])").waitFor();
}

export async function visit(page: Page, address = "./"): Promise<void> {
  await page.goto("about:blank");
  await page.goto(address);
  await settled(page);
}

export async function type(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function pick(page: Page, example: string): Promise<void> {
  await page.locator(".examples:visible").selectOption(example);
  await settled(page);
}

/** Saves a file of a result, and gives its path. */
export async function download(page: Page, name: string, label: string): Promise<string> {
  const started = page.waitForEvent("download");
  await card(page, name)
    .getByRole("button", { name: `Download ${label}` })
    .click();
  return (await started).path();
}

export async function downloaded(page: Page, name: string, label: string): Promise<string> {
  return readFileSync(await download(page, name, label), "utf8");
}

export async function copied(page: Page, button: Locator): Promise<string> {
  await button.click();
  await expect(page.locator("#notice")).toContainText("Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The size in bytes of each file that a visitor loads, under gzip at its default level. */
export function compressedSizes(): [string, number][] {
  const files = ["index.html", ...readdirSync("dist/assets").map((name) => `assets/${name}`)];
  return files.map((name) => [name, gzipSync(readFileSync(`dist/${name}`)).length]);
}
