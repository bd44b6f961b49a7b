#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| shapeproof::fuzz::shapes(text));
