//! An interface and a layout for each struct, and a type of its own for each handle.

use super::{Type, camel_case, comment};
use crate::header::{Header, Struct};

pub fn write(header: &Header) -> String {
    header.structs.iter().filter_map(|found| declaration(header, found)).collect()
}

/// There is none for a struct of callbacks.
fn declaration(header: &Header, of: &Struct) -> Option<String> {
    let (name, doc) = (Type::of(&of.name)?.name, comment(&of.doc));
    if of.is_handle() {
        return Some(format!(
            "\n{doc}\nexport type {name} = Handle<'{name}'>;\nexport const {name} = /* @__PURE__ */ handle<{name}>();\n"
        ));
    }
    let (mut members, mut layouts) = (String::new(), Vec::new());
    for field in &of.fields {
        let (member, kind) = (camel_case(&field.name), Type::of(field.base_type.as_ref()?)?);
        let (kind, layout) = match field.array_length {
            Some(length) => (format!("{}[]", kind.name), format!("/* @__PURE__ */ array({}, {length})", kind.layout)),
            None => (kind.name.to_owned(), kind.layout.to_owned()),
        };
        members += &format!("    {}\n    {member}: {kind};\n", comment(&field.doc));
        layouts.push(format!("{member}: {layout}"));
    }
    let initialiser = header.initialiser(of).map_or(String::new(), |call| format!(", '{}'", call.name));
    Some(format!(
        "\n{doc}\nexport interface {name} {{\n{members}}}\n\
         export const {name} = /* @__PURE__ */ struct<{name}>({{ {} }}{initialiser});\n",
        layouts.join(", ")
    ))
}
