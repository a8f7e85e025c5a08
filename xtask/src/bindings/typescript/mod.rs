//! The playground's side of the ABI: the constants, each struct's layout, and a typed function for each export.
//! They are written before every build and lint of the playground, and are not committed.

mod calls;
mod structs;

use crate::header::Header;
use crate::project::{files, shell, stem};
use anyhow::Result;
use std::collections::HashSet;

const FOLDER: &str = "playground/src/igra";
const NOTICE: &str = "// Generated from igra.h by `cargo xtask playground`; do not edit.\n";

pub fn write() -> Result<()> {
    let (shell, header) = (shell()?, Header::read()?);
    let constants = header
        .constants
        .iter()
        .map(|constant| format!("export const {} = {};\n", constant.name.trim_start_matches("IGRA_"), constant.value));
    let imports = "import { withCall, type Items } from './call';\n\
        import { array, f32, handle, i32, struct, u32, u64, u8, type Handle, type Init } from './layout';\n\
        import type { NativeArray } from './native-array';\n";
    let calls = format!("{imports}{}{}", structs::write(&header), calls::write(&header));
    for (name, text) in [("constants", constants.collect()), ("calls", calls)] {
        shell.write_file(format!("{FOLDER}/{name}.g.ts"), format!("{NOTICE}{text}"))?;
    }
    Ok(())
}

/// The exports that the playground's own code names, and the initialisers, which layouts call.
pub fn exports_in_use() -> Result<Vec<String>> {
    let mut code = String::new();
    for file in files("playground/src/**/*.ts")?.iter().filter(|file| !stem(file).ends_with(".g")) {
        code += &std::fs::read_to_string(file)?;
    }
    let words: HashSet<&str> = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let is_used = |name: &str| name.contains("_init") || words.contains(name) || words.contains(&*function_name(name));
    Ok(Header::read()?.functions.into_iter().map(|function| function.name).filter(|name| is_used(name)).collect())
}

/// A C type, as TypeScript has it.
struct Type<'a> {
    name: &'a str,
    /// The value that reads and writes it.
    layout: &'a str,
}

impl<'a> Type<'a> {
    /// There is none for `void`.
    fn of(c_type: &'a str) -> Option<Self> {
        let (name, layout) = match c_type {
            "float" => ("number", "f32"),
            "uint8_t" | "char" => ("number", "u8"),
            "uint32_t" => ("number", "u32"),
            "int32_t" | "IgraOutcome" | "IgraStatus" => ("number", "i32"),
            "uint64_t" => ("bigint", "u64"),
            _ => c_type.strip_prefix("Igra").map(|name| (name, name))?,
        };
        Some(Self { name, layout })
    }
}

fn function_name(export: &str) -> String {
    camel_case(export.trim_start_matches("igra_"))
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |joined, word| joined + &word[..1].to_uppercase() + &word[1..])
}

fn comment(doc: &str) -> String {
    format!("/** {} */", doc.replace("*/", "* /"))
}
