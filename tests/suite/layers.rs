// The layers of `src/lib.rs`. A test uses only some of each; the library's own build finds dead code.

#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/number/mod.rs"]
mod number;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/linear/mod.rs"]
mod linear;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/shape/mod.rs"]
mod shape;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/language/mod.rs"]
mod language;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/family/mod.rs"]
mod family;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/kernel/mod.rs"]
mod kernel;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/reader/mod.rs"]
mod reader;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/search/mod.rs"]
mod search;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/analysis/mod.rs"]
mod analysis;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/render/mod.rs"]
mod render;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../../src/api/mod.rs"]
mod api;
