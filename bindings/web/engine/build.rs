fn main() {
    // The library's limits on nesting assume the stack of a native program, not the default of 1 MiB.
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size=8388608");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
