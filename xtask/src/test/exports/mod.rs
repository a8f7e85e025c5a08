//! Describes every export of the header to the programs in `tests/misuse`, as C tables.
//! A parameter's role comes from its type and name, so a new export is covered as soon as it is in the header.

mod fields;
mod lengths;

use crate::header::{Function, Header, Parameter};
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
        thunks += &lengths::function(function);
        writeln!(table, "    {{\"{name}\", call_{name}, bytes_{name}, {returns_status}, {count}, {{{parameters}}}}},")?;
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
