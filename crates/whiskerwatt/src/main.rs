fn main() -> std::process::ExitCode {
    whiskerwatt::main()
}
