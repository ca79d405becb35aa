// No console opens behind a released game. Its commands print in the terminal that they were started from.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    whiskerwatt::platform::main()
}
