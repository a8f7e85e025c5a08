//! What a release promises, one promise to a line in `baselines/`. Today's build must keep every line, and may add more.

use crate::dotnet::Dotnet;
use crate::header::Header;
use crate::library::Library;
use crate::package::guids;
use crate::project::{files, relative, root, shell, step};
use anyhow::{Context, Result, ensure};
use regex::Regex;
use std::collections::BTreeSet;
use uuid::Uuid;

type Promises = BTreeSet<String>;

/// Fails if a recorded promise is broken.
pub fn check(library: &Library) -> Result<()> {
    for (path, _) in compare(library)? {
        ensure!(!shell()?.read_file(&path).context("a baseline is missing")?.is_empty(), "{path} is empty");
    }
    Ok(())
}

/// Adds today's new promises to the recorded ones.
pub fn record() -> Result<()> {
    for (path, promises) in compare(&Library::checked()?)? {
        shell()?.write_file(path, promises.into_iter().map(|line| line + "\n").collect::<String>())?;
    }
    Ok(())
}

fn compare(library: &Library) -> Result<Vec<(String, Promises)>> {
    step("Comparing with the baselines");
    let dotnet = Dotnet::find()?;
    let lister = dotnet.build("csharp/Igra.Tests", library, &[])?;
    let list = |assembly| -> Result<Promises> {
        Ok(dotnet.command().arg(&lister).arg("--api").arg(assembly).read()?.lines().map(str::to_owned).collect())
    };
    let csharp = list(lister.with_file_name("Igra.dll"))?;
    let unity = &list(dotnet.build("csharp/Igra.Unity", library, &[])?)? - &csharp;
    // A file may move, so its folder is left out.
    let guids = Regex::new(" /(.*/)?")?.replace_all(&shell()?.read_file(guids::TABLE)?, " /").into_owned();
    let guids = guids.lines().map(str::to_owned).collect();
    let kinds = [("c", c_abi()?), ("csharp", csharp), ("unity", unity), ("guids", guids), ("stored", stored()?)];
    let kinds = kinds.map(|(name, promises)| (format!("baselines/{name}.txt"), promises));
    for (path, promises) in &kinds {
        let recorded = if root().join(path).exists() { shell()?.read_file(path)? } else { String::new() };
        let broken: Vec<&str> = recorded.lines().filter(|line| !promises.contains(*line)).collect();
        ensure!(broken.is_empty(), "these promises of {path} are broken:\n{}", broken.join("\n"));
    }
    Ok(kinds.into())
}

fn c_abi() -> Result<Promises> {
    let (header, text) = (Header::read()?, shell()?.read_file(crate::bindings::HEADER)?);
    let simple = Regex::new(r"(?m)^(#define IGRA_\w+ .*|typedef \w+ \w+;)$")?;
    let mut promises: Promises = simple.find_iter(&text).map(|found| found.as_str().to_owned()).collect();
    // It rises with every addition.
    promises.retain(|promise| !promise.contains("IGRA_ABI_VERSION"));
    for function in &header.functions {
        let types = function.parameters.iter().map(|parameter| match (parameter.is_pointer, parameter.is_const) {
            (true, true) => format!("const {} *{}", parameter.base_type, parameter.name),
            (true, false) => format!("{} *{}", parameter.base_type, parameter.name),
            _ => format!("{} {}", parameter.base_type, parameter.name),
        });
        promises.insert(format!("{}({}) -> {}", function.name, types.collect::<Vec<_>>().join(", "), function.returns));
    }
    for declared in &header.structs {
        let name = &declared.name;
        let fields: Vec<&str> = declared.fields.iter().map(|field| &*field.declaration).collect();
        if declared.is_options() {
            promises
                .extend(fields.iter().enumerate().map(|(index, field)| format!("{name} field {index:02}: {field}")));
        } else {
            promises.insert(format!("{name} {{ {}; }}", fields.join("; ")));
        }
    }
    // A promise is a line, and the header wraps long declarations.
    Ok(promises.iter().map(|promise| Vec::from_iter(promise.split_whitespace()).join(" ")).collect())
}

/// The sample saves, and the hashes that pin what each seed generates.
fn stored() -> Result<Promises> {
    let (mut promises, mut sampled) = (Promises::new(), BTreeSet::new());
    for path in files("tests/**/*.save")? {
        let bytes = std::fs::read(&path)?;
        // A whole state holds other saves.
        let headers = bytes.windows(13).filter(|header| header.starts_with(b"IGRA"));
        sampled.extend(headers.map(|header| (header[8..12].to_vec(), header[12])));
        let digest = Uuid::new_v5(&Uuid::nil(), &bytes);
        promises.insert(format!("save {} {digest}", relative(&path).to_string_lossy().replace('\\', "/")));
    }
    let format = Regex::new(r#"(?m)^(?:\S* ?const \w*FORMAT: .* tag: \*|kind!\(\s*\w+,\s*)b"(\w+)""#)?;
    let version = Regex::new(r"const VERSION: u32 = (\d+)")?;
    for path in files("src/**/*.rs")? {
        let text = shell()?.read_file(path)?;
        for found in format.captures_iter(&text) {
            // A version in the file is that of its main format.
            let (kind, newest) = (&found[1], version.captures(&text).filter(|_| found[0].contains(" FORMAT:")));
            let newest = newest.map_or(Ok(1), |found| found[1].parse::<u8>())?;
            let is_sampled = sampled.iter().any(|(tag, version)| tag == kind.as_bytes() && *version >= newest);
            ensure!(is_sampled, "no test keeps a sample save of the kind {kind}, version {newest}");
        }
    }
    let hash = Regex::new(r"0x[0-9a-fA-F_]{8,}|[0-9]{9,}")?;
    for path in [files("tests/maze/*.rs")?, files("tests/match3/*.rs")?].concat() {
        promises
            .extend(hash.find_iter(&shell()?.read_file(path)?).map(|found| format!("seed hash {}", found.as_str())));
    }
    Ok(promises)
}
