fn main() -> std::process::ExitCode {
    shapeproof::cli::main()
}
