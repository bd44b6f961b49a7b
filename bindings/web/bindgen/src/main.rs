//! Does the work of the `wasm-bindgen` command. That command must match the crate's version exactly,
//! which is certain when one lock file holds both, and then there is nothing to install.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: shapeproof-bindgen MODULE.wasm FOLDER".into());
    };
    Ok(Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?)
}
