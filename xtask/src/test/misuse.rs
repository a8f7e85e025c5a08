//! Describes every export of the header to `tests/misuse/misuse.c`, which then calls each with bad arguments.
//! A parameter's role comes from its type and name, so a new export is covered as soon as it is in the header.

use super::native::Compiler;
use crate::header::{Function, Header, Parameter};
use crate::library::Library;
use crate::project::{root, shell, step};
use anyhow::Result;
use std::fmt::Write;

pub fn run(library: &Library, filter: &str) -> Result<()> {
    if cfg!(windows) {
        step("Skipped misuse: it needs POSIX guard pages");
        return Ok(());
    }
    let compiler = Compiler::new(library)?;
    shell()?.write_file(compiler.folder.join("exports.h"), describe(&Header::read()?)?)?;
    compiler.run(&root().join("tests/misuse/misuse.c"), &[filter])
}

fn describe(header: &Header) -> Result<String> {
    let (mut thunks, mut table) = (String::new(), String::new());
    for function in &header.functions {
        let name = &function.name;
        let mut arguments = Vec::new();
        let mut descriptions = String::new();
        for (index, parameter) in function.parameters.iter().enumerate() {
            let (role, base) = (role(header, function, parameter), &parameter.base_type);
            arguments.push(match role {
                _ if parameter.is_pointer => format!("a[{index}].pointer"),
                "HANDLE" => format!("({base}){{a[{index}].integer}}"),
                "REAL" => format!("({base})a[{index}].real"),
                _ => format!("({base})a[{index}].integer"),
            });
            let size = if base == "void" { "1".to_owned() } else { format!("sizeof({base})") };
            let nullable = u8::from(may_be_null(function, parameter));
            write!(descriptions, "{{\"{}\", \"{base}\", {role}, {size}, {nullable}}}, ", parameter.name)?;
        }
        let (arguments, count) = (arguments.join(", "), function.parameters.len());
        let returns_status = u8::from(function.returns == "IgraStatus");
        let parameters = if count == 0 { "{0}" } else { &descriptions };
        writeln!(
            thunks,
            "static int32_t call_{name}(const Value *a) {{ (void)a; return (int32_t){name}({arguments}); }}"
        )?;
        writeln!(table, "    {{\"{name}\", call_{name}, {returns_status}, {count}, {{{parameters}}}}},")?;
    }
    Ok(format!("{thunks}static const Export EXPORTS[] = {{\n{table}}};\n"))
}

fn role(header: &Header, function: &Function, parameter: &Parameter) -> &'static str {
    let Parameter { name, base_type, is_pointer, is_const } = parameter;
    let fields = header.find_struct(base_type).map_or(&[][..], |found| &found.fields);
    let is_handle = fields == ["uint64_t bits"];
    if *is_pointer {
        let holds_pointers = base_type == "void" || fields.iter().any(|field| field.contains('*'));
        return match (is_handle, is_const) {
            _ if holds_pointers => "CALLBACKS",
            (true, true) => "HANDLES",
            (true, false) => "NEW_HANDLE",
            (false, true) if fields.first().is_some_and(|field| field == "uint32_t struct_size") => "OPTIONS",
            (false, true) => "INPUT",
            (false, false) => "OUTPUT",
        };
    }
    let takes_arrays = function.parameters.iter().any(|other| other.is_pointer);
    match name {
        _ if is_handle => "HANDLE",
        _ if base_type == "float" || base_type == "double" => "REAL",
        _ if name.ends_with("stride") => "STRIDE",
        _ if name.ends_with("capacity") => "CAPACITY",
        _ if name == "size" && function.name.ends_with("_options_init") => "STRUCT_SIZE",
        _ if name.ends_with("count") && takes_arrays => "COUNT",
        _ => "INTEGER",
    }
}

/// Whether a sentence of the export's comment names the parameter together with NULL.
fn may_be_null(function: &Function, parameter: &Parameter) -> bool {
    let quoted = format!("`{}`", parameter.name);
    function.doc.split(". ").any(|sentence| sentence.contains(&quoted) && sentence.contains("NULL"))
}
