//! Generates the C header and the P/Invoke declarations from `src/ffi`. Both are committed, and a test fails on drift.

#[path = "../../../build/header/mod.rs"]
mod c_header;

use crate::package::guids;
use crate::project::{files, root, shell};
use anyhow::{Result, anyhow};
use regex::Regex;

pub const HEADER: &str = "include/igra.h";
const PINVOKE: &str = "csharp/Igra/Native/NativeMethods.g.cs";

/// With its prefix, since on Windows `igra.dll` would be the assembly `Igra.dll`.
const LIBRARY: &str = "libigra";
const STATICALLY_LINKED: &str = "!UNITY_EDITOR && (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL)";

pub fn write() -> Result<()> {
    let shell = shell()?;
    shell.write_file(HEADER, header()?)?;
    shell.write_file(PINVOKE, pinvoke()?)?;
    shell.write_file(guids::TABLE, guids::table()?)?;
    Ok(())
}

fn header() -> Result<String> {
    c_header::generate(root())
}

fn pinvoke() -> Result<String> {
    let shell = shell()?;
    let folder = shell.create_temp_dir()?;
    let path = folder.path().join("NativeMethods.cs");
    let declares_abi = Regex::new(r"(?i)\b(const|type|struct|fn) igra")?;
    files("src/ffi/**/*.rs")?
        .into_iter()
        .filter(|file| shell.read_file(file).is_ok_and(|source| declares_abi.is_match(&source)))
        .fold(csbindgen::Builder::default(), |builder, file| builder.input_extern_file(file))
        .csharp_namespace("Igra.Native")
        .csharp_class_name("NativeMethods")
        .csharp_dll_name(LIBRARY)
        .csharp_dll_name_if(STATICALLY_LINKED, "__Internal")
        .csharp_use_function_pointer(true)
        .csharp_generate_const_filter(|name| name.starts_with("IGRA_"))
        .generate_csharp_file(&path)
        .map_err(|error| anyhow!("{error}"))?;
    // csbindgen copies the prefix of a raw identifier, as in `r#move`.
    let mut text = shell.read_file(path)?.replace(" r#", " @");
    // Mono overflows its stack on fields of function pointer types, so callbacks are plain pointers.
    text = Regex::new(r"delegate\* unmanaged\[Cdecl\]<[^>]*>")?.replace_all(&text, "void*").into_owned();
    text += "\nnamespace Igra.Native\n{\n    internal static partial class NativeMethods\n    {\n";
    // csbindgen leaves these out.
    for constant in c_header::negative_constants().captures_iter(&header()?) {
        constant.expand("        internal const int $1 = $2;\n", &mut text);
    }
    Ok(text + "    }\n}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_bindings_are_current() {
        for (path, generated) in [(HEADER, header()), (PINVOKE, pinvoke()), (guids::TABLE, guids::table())] {
            let committed = shell().unwrap().read_file(path).unwrap();
            assert!(committed == generated.unwrap(), "{path} is out of date: run `cargo xtask bindings`");
        }
    }
}
