//! Declares the C ABI for the benchmarks, from the `Igra*` items and `igra_*` functions of `src/ffi`.

use quote::{ToTokens, quote};
use std::path::PathBuf;
use syn::Item;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut declarations = String::new();
    for path in glob::glob("../src/ffi/**/*.rs")? {
        for item in syn::parse_file(&std::fs::read_to_string(path?)?)?.items {
            let is_abi = |name: &syn::Ident| name.to_string().to_lowercase().starts_with("igra");
            let declaration = match item {
                Item::Const(item) if is_abi(&item.ident) => item.into_token_stream(),
                Item::Type(item) if is_abi(&item.ident) => item.into_token_stream(),
                Item::Struct(item) if is_abi(&item.ident) => item.into_token_stream(),
                Item::Fn(item) if is_abi(&item.sig.ident) => {
                    let syn::Signature { ident, inputs, output, .. } = item.sig;
                    quote!(unsafe extern "C" { pub fn #ident(#inputs) #output; })
                }
                _ => continue,
            };
            declarations += &format!("{declaration}\n");
        }
    }
    std::fs::write(PathBuf::from(std::env::var("OUT_DIR")?).join("abi.rs"), declarations)?;

    // Only the suite that races Recast links this, and only that suite needs Recast installed.
    let peers = ["src/bin/baking/recast.cpp", "src/bin/baking/detour_crowd.cpp"];
    if std::env::var_os("IGRA_HAS_RECAST").is_some() {
        let mut build = cc::Build::new();
        build
            .cpp(true)
            .std("c++17")
            .files(peers)
            .warnings_into_errors(true)
            .cargo_metadata(false)
            .try_compile("recast_peer")?;
        println!("cargo::rustc-link-search=native={}", std::env::var("OUT_DIR")?);
    }

    peers.iter().for_each(|peer| println!("cargo::rerun-if-changed={peer}"));
    println!("cargo::rerun-if-changed=../src/ffi");
    println!("cargo::rerun-if-env-changed=IGRA_HAS_RECAST");
    println!("cargo::rerun-if-env-changed=IGRA_LIBRARY_DIR");
    if let Ok(folder) = std::env::var("IGRA_LIBRARY_DIR") {
        println!("cargo::rustc-link-search=native={folder}");
        println!("cargo::rustc-link-lib=dylib=igra");
        // An old-style rpath comes before the search path that Cargo sets, which may hold a debug build.
        let tags = if cfg!(target_os = "linux") { ",--disable-new-dtags" } else { "" };
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}{tags}");
    }
    Ok(())
}
