//! Gives the executable its icon and its name on Windows.

use std::{env, io};

fn main() -> io::Result<()> {
    const ICON: &str = "../../packaging/whiskerwatt.ico";
    println!("cargo::rerun-if-changed={ICON}");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon(ICON).set("ProductName", "Whiskerwatt").set("FileDescription", "Whiskerwatt").compile()?;
    }
    Ok(())
}
