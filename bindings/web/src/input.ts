// All that the user has entered, and the two places that keep it: the browser's storage and a link.

import lemmas from "../../../docs/examples/tradeoff.toml?raw";

export const TABS = ["family", "shape", "product", "lemmas"] as const;
export type Tab = (typeof TABS)[number];

/** The choice of a family that means the text in the Family tab. No built-in name has a space. */
export const TYPED = "as typed";

/** Each key but `tab` is the name of a control. A ticked box is "on". */
export const FIRST_INPUT = {
  tab: "family",
  family: "",
  question: "conditions",
  connected: "",
  axes: "",
  at: "",
  shape: "a b | a-c b-c c-d c-e d-f e-f f-x f-y | x y",
  shape_family: "",
  shape_proof: "",
  product: "u | u-v | v\nu | u-v | v\nu | u-v | v\n",
  product_family: "",
  basis: "monic",
  sum_over: "ribbons",
  lemmas,
  lemmas_family: "",
};
export type Input = typeof FIRST_INPUT;
export type Field = keyof Input;

const FIELDS_OF: Record<Tab, Field[]> = {
  family: ["family", "question", "connected", "axes", "at"],
  shape: ["shape", "shape_family", "shape_proof"],
  product: ["product", "product_family", "basis", "sum_over"],
  lemmas: ["lemmas", "lemmas_family"],
};

export const tabOf = (input: Input): Tab => TABS.find((tab) => tab === input.tab) ?? "family";

function decode(encoded: string): Partial<Input> {
  const pairs = [...new URLSearchParams(encoded)].filter(([key]) => Object.hasOwn(FIRST_INPUT, key));
  return Object.fromEntries(pairs.map(([key, value]) => [key, value.replace(/\r\n?/g, "\n")]));
}

/** Browsers send no fragment to a server. `tab` comes last, which shows that a link is whole. */
export function linkTo(input: Input): string {
  const tab = tabOf(input);
  const fields = [...FIELDS_OF[tab]];
  if (tab !== "family" && input[`${tab}_family`] === TYPED) fields.push("family");
  const pairs = [...fields.map((field) => [field, input[field]]), ["tab", tab]];
  return new URL(`#${new URLSearchParams(pairs)}`, location.href).href;
}

/** What a link holds, unless it was cut short. Options that it leaves out have their first values. */
export function fromLink(fragment: string): Partial<Input> | undefined {
  const held = decode(fragment);
  const tab = TABS.find((tab) => tab === held.tab);
  if (!tab) return undefined;
  const options = FIELDS_OF[tab].filter((field) => field !== tab);
  return { ...Object.fromEntries(options.map((field) => [field, FIRST_INPUT[field]])), ...held };
}

const KEY = "shapeproof";

/** Each window keeps its own input over a reload, and a new window starts from the latest. */
export function save(input: Input): boolean {
  try {
    const encoded = String(new URLSearchParams(input));
    sessionStorage.setItem(KEY, encoded);
    localStorage.setItem(KEY, encoded);
    return true;
  } catch {
    return false;
  }
}

export function saved(): Partial<Input> {
  try {
    return decode(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "");
  } catch {
    return {};
  }
}
