//! Describes every export of the header to the programs in `tests/misuse`, as C tables.
//! A parameter's role comes from its type and name, so a new export is covered as soon as it is in the header.

mod fields;

use crate::header::{Function, Header, Length, Parameter, Struct};
use anyhow::Result;
use std::fmt::Write;

pub fn describe(header: &Header) -> Result<String> {
    let (mut thunks, mut table) = (fields::tables(header), String::new());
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
            let (name, fields) = (&parameter.name, fields::table_name(base));
            write!(descriptions, "{{\"{name}\", \"{base}\", {role}, {size}, {nullable}, {fields}}}, ")?;
        }
        let (arguments, count) = (arguments.join(", "), function.parameters.len());
        let returns_status = u8::from(function.returns == "IgraStatus");
        let parameters = if count == 0 { "{0}" } else { &descriptions };
        writeln!(
            thunks,
            "static int32_t call_{name}(const Value *a) {{ (void)a; return (int32_t){name}({arguments}); }}"
        )?;
        thunks += &bytes_function(function);
        writeln!(table, "    {{\"{name}\", call_{name}, bytes_{name}, {returns_status}, {count}, {{{parameters}}}}},")?;
    }
    Ok(format!("{thunks}static const Export EXPORTS[] = {{\n{table}}};\n"))
}

/// The C function `bytes_NAME`, which an `Export` describes.
fn bytes_function(export: &Function) -> String {
    let mut body = String::from("(void)a, (void)which, (void)dimensions; ");
    for (index, parameter) in export.parameters.iter().enumerate() {
        match &*parameter.name {
            _ if parameter.base_type != "uint32_t" || parameter.is_pointer => {}
            "dimensions" => body += &format!("dimensions = (double)a[{index}].integer; "),
            name => body += &format!("double {name} = (double)a[{index}].integer; (void){name}; "),
        }
    }
    for index in (0..export.parameters.len()).filter(|&index| export.parameters[index].is_pointer) {
        let size = format!("sizeof({})", export.parameters[index].base_type);
        let bytes = match export.length(index) {
            Length::Elements(elements) => format!("({elements}) * {size}"),
            Length::Strided { count, stride, each } => format!("strided({count}, {stride}, {each} * {size})"),
        };
        body += &format!("if (which == {index}) return {bytes}; ");
    }
    format!("static double bytes_{}(const Value *a, int which, double dimensions) {{ {body}return 0; }}\n", export.name)
}

fn role(header: &Header, function: &Function, parameter: &Parameter) -> &'static str {
    let Parameter { name, base_type, is_pointer, is_const } = parameter;
    let declared = header.find_struct(base_type);
    let is_handle = declared.is_some_and(Struct::is_handle);
    if *is_pointer {
        let holds_pointers = base_type == "void" || declared.is_some_and(Struct::holds_pointers);
        return match (is_handle, is_const) {
            _ if holds_pointers => "CALLBACKS",
            (true, true) => "HANDLES",
            (true, false) => "NEW_HANDLE",
            (false, true) if declared.is_some_and(Struct::is_options) => "OPTIONS",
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
