//! Proves that every export fits a 64 KB stack. The C tests, the fuzzer and a program of worst cases run with every
//! call of the header measured, and each export must have succeeded at each SIMD level.

use super::exports;
use super::native::Compiler;
use crate::header::{Header, Parameter};
use crate::library::Library;
use crate::project::{files, root, shell, stem, step};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fmt::Write;

/// The rest of the 64 KB is for the caller's frames, thread-local storage and other compilers' layouts.
const MAX_BYTES: u32 = 48 << 10;
const LEVELS: [&str; 3] = ["the baseline", "AVX2", "AVX-512"];

pub fn run(library: &Library) -> Result<()> {
    let (shell, header, compiler) = (shell()?, Header::read()?, Compiler::new(library)?);
    let (folder, misuse) = (&compiler.headers, root().join("tests/misuse"));
    let report = folder.join("stack.txt");
    shell.write_file(&report, "")?;
    shell.write_file(folder.join("exports.h"), exports::describe(&header)?)?;
    let count = header.functions.len();
    let prelude = format!(
        "#define STACK_REPORT {report:?}\n#define STACK_EXPORTS {count}\n#include {:?}\n{}",
        misuse.join("stack.h"),
        wrappers(&header)?
    );
    let generated = [("fuzz.c", &["calls", "0"][..]), ("misuse.c", &[]), ("deep.c", &[]), ("scheduler.c", &[])];
    let programs = files("tests/c/*.c")?.into_iter().map(|source| (source, &[][..]));
    for (source, arguments) in programs.chain(generated.map(|(name, arguments)| (misuse.join(name), arguments))) {
        let measured = folder.join(format!("stack_of_{}.c", stem(&source)));
        shell.write_file(&measured, format!("{prelude}#include {source:?}\n"))?;
        compiler.run(&measured, arguments)?;
    }
    judge(&header, &shell.read_file(report)?)
}

/// Puts a measuring function in the place of each export.
fn wrappers(header: &Header) -> Result<String> {
    let declare = |Parameter { name, base_type, is_pointer, is_const }: &Parameter| {
        format!("{}{base_type} {}{name}", if *is_const { "const " } else { "" }, if *is_pointer { "*" } else { "" })
    };
    let mut text = String::new();
    for (index, function) in header.functions.iter().enumerate() {
        let (name, returns) = (&function.name, &function.returns);
        let parameters = function.parameters.iter().map(declare).reduce(|all, next| format!("{all}, {next}"));
        let parameters = parameters.as_deref().unwrap_or("void");
        let arguments = Vec::from_iter(function.parameters.iter().map(|parameter| &*parameter.name)).join(", ");
        let has_succeeded = if returns == "IgraStatus" { "returned == IGRA_OK" } else { "1" };
        writeln!(
            text,
            "static inline {returns} measured_{name}({parameters}) {{ stack_paint(); \
             {returns} returned = {name}({arguments}); stack_measure({index}, \"{name}\", {has_succeeded}); \
             return returned; }}\n#define {name} measured_{name}"
        )?;
    }
    Ok(text)
}

fn judge(header: &Header, report: &str) -> Result<()> {
    let (mut deepest, mut succeeded, mut faults) = ([None; LEVELS.len()], BTreeSet::new(), BTreeSet::new());
    for line in report.lines() {
        let [name, level, bytes, has_succeeded] =
            Vec::from_iter(line.split(' ')).try_into().ok().context("a bad line")?;
        let (level, bytes): (usize, u32) = (level.parse()?, bytes.parse()?);
        deepest[level] = deepest[level].max(Some((bytes, name)));
        succeeded.extend((has_succeeded == "1").then_some((name, level)));
        faults.extend((bytes > MAX_BYTES).then(|| format!("{name} takes {bytes} bytes of stack at {}", LEVELS[level])));
    }
    for (level, title) in LEVELS.iter().enumerate() {
        let Some((bytes, name)) = deepest[level] else {
            ensure!(level > 0, "nothing was measured");
            step(format_args!("This processor lacks {title}, so that stack was not measured"));
            continue;
        };
        step(format_args!("At {title}, the deepest call takes {bytes} bytes: {name}"));
        let unproven = header.functions.iter().filter(|function| !succeeded.contains(&(&*function.name, level)));
        faults.extend(unproven.map(|function| format!("no test makes {} succeed at {title}", function.name)));
    }
    ensure!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
    Ok(())
}
