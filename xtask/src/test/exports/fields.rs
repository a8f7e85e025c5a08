//! Lists the numbers inside each type that an export takes, so that a fuzzer can fill them with likely values.

use crate::header::Header;
use std::collections::BTreeSet;

pub fn table_name(base_type: &str) -> String {
    format!("FIELDS_{base_type}")
}

pub fn tables(header: &Header) -> String {
    let parameters = header.functions.iter().flat_map(|function| &function.parameters);
    let types: BTreeSet<&str> = parameters.map(|parameter| &*parameter.base_type).collect();
    let table = |base| format!("static const Field {}[] = {{{}{{0}}}};\n", table_name(base), rows(header, base));
    types.into_iter().map(table).collect()
}

fn rows(header: &Header, base_type: &str) -> String {
    let mut rows = String::new();
    let mut pending = vec![(base_type, "", "0".to_owned(), 1)];
    while let Some((base, name, offset, repeats)) = pending.pop() {
        let Some(inner) = header.find_struct(base).filter(|_| base != "IgraQuat") else {
            let scalar = match base {
                "IgraQuat" => "ROTATION",
                "float" => "FLOAT",
                _ => "WHOLE",
            };
            rows += &format!("{{\"{name}\", {scalar}, {offset}, sizeof({base}), {repeats}}}, ");
            continue;
        };
        for field in &inner.fields {
            let Some(field_type) = &field.base_type else { continue };
            let name = if base.starts_with("IgraVec") { name } else { &field.name };
            let offset = format!("{offset} + offsetof({base}, {})", field.name);
            pending.push((field_type, name, offset, field.array_length.unwrap_or(1)));
        }
    }
    rows
}
