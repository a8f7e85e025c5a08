//! A struct's fields, in the header's order, and its defaults.

use super::comments::{CHOICE, summary};
use super::declared::Declared;
use super::indented;
use super::names::*;
use crate::header::{Field, Header, Struct};
use anyhow::{Context, Result};

/// Sizes, padding and bit sets, which hand-written members read.
const HIDDEN: &[&str] = &["struct_size", "reserved", "flags"];

/// A C# struct, and the C struct whose layout it has.
pub struct Layout<'a> {
    pub name: String,
    source: &'a Struct,
    is_2d_twin: bool,
}

pub fn layouts(header: &Header) -> Vec<Layout<'_>> {
    let mut layouts = Vec::new();
    for source in &header.structs {
        if !source.is_handle() && HOST_TYPES.iter().all(|(name, _)| *name != source.name) {
            layouts.push(Layout { name: type_name(&source.name), source, is_2d_twin: false });
        }
        if WITH_2D_TWIN.contains(&&*source.name) {
            layouts.push(Layout { name: type_name(&source.name) + "2D", source, is_2d_twin: true });
        }
    }
    layouts
}

impl Layout<'_> {
    pub fn write(&self, header: &Header, declared: &Declared) -> Result<String> {
        let (name, source) = (&self.name, self.source);
        let initialiser = header.initialiser(source);
        let mut members = String::new();
        for field in &source.fields {
            members += &self.member(field, declared).with_context(|| format!("in {}.{}", source.name, field.name))?;
        }
        if let Some(initialiser) = initialiser {
            let call = format!("Native.NativeMethods.{}", initialiser.name);
            let body = if source.is_options() {
                format!("{name} defaults;\n{call}(&defaults, sizeof({name}));\nreturn defaults;")
            } else {
                let value = if self.is_2d_twin { &format!("*({name}*)&defaults") } else { "defaults" };
                format!("{call}(out {} defaults);\nreturn {value};", type_name(&source.name))
            };
            let getter = indented(&format!("get\n{{\n{}}}", indented(&body)));
            members +=
                &format!("\n/// <summary>The defaults.</summary>\npublic static {name} Default\n{{\n{getter}}}\n");
        }
        let mut doc = source.doc.clone();
        if self.is_2d_twin {
            doc = format!("{} in 2D. {doc}", source.name);
        }
        if source.is_options() && initialiser.is_some() {
            doc += " Start from `default`.";
        }
        let (comment, access) = match self.is_internal() {
            true => (String::new(), "internal"),
            false => (summary(&doc, name, declared)?, "public"),
        };
        let needs_unsafe =
            source.is_options() || source.holds_pointers() || members.contains("*)&") || members.contains(" fixed ");
        let modifier = if needs_unsafe { "unsafe " } else { "" };
        let head = format!("[StructLayout(LayoutKind.Sequential)]\n{access} {modifier}partial struct {name}");
        Ok(format!("{comment}{head}\n{{\n{}}}\n", indented(&members)))
    }

    fn is_internal(&self) -> bool {
        INTERNAL.contains(&&*self.source.name) || self.source.holds_pointers()
    }

    fn member(&self, field: &Field, declared: &Declared) -> Result<String> {
        let (name, private) = (member_name(&self.name, &field.name), local_name(&field.name));
        let Some(c_type) = &field.base_type else { return Ok(format!("public void* {name};\n")) };
        let kind = match CHOICE.captures(&field.doc) {
            Some(choice) => declared.enums.get(&choice[1]).context("C# has no enum of these constants")?.clone(),
            None => type_of(c_type, &field.name),
        };
        if self.is_internal() {
            return Ok(format!("public {kind} {name};\n"));
        }
        if let Some(length) = field.array_length {
            return Ok(format!("private fixed {kind} {private}[{length}];\n"));
        }
        let is_readonly = declared.readonly_structs.contains(&self.name);
        let readonly = if is_readonly { "readonly " } else { "" };
        let stored = format!("private {readonly}{kind} {private};\n");
        if HIDDEN.contains(&&*field.name) || OPAQUE.contains(&&*self.source.name) || name == private {
            return Ok(stored);
        }
        let comment = |doc: &str| summary(doc, &self.name, declared);
        let property = |kind: &str, get: &str, set: &str| match is_readonly {
            true => format!("public {kind} {name} => {get};\n"),
            false => format!("public {kind} {name} {{ readonly get => {get}; set => {private} = {set}; }}\n"),
        };
        Ok(if kind == "int" && field.doc.starts_with("Whether ") {
            let doc = field.doc.replace("Default 0.", "Default false.").replace("Default 1.", "Default true.");
            stored + &comment(&doc)? + &property("bool", &format!("{private} != 0"), "value ? 1 : 0")
        } else if kind == "long" && self.source.is_options() {
            // The library would take a negative amount as a huge one.
            stored
                + &comment(&field.doc)?
                + &property(&kind, &private, &format!("Interop.Budget(value, nameof({name}))"))
        } else if self.source.is_options() {
            format!("{}public {kind} {name} {{ get; set; }}\n", comment(&field.doc)?)
        } else if kind == "Vector3" && self.is_2d_twin {
            format!("{}public {readonly}Vector2 {name};\nprivate {readonly}float {private}Z;\n", comment(&field.doc)?)
        } else {
            format!("{}public {readonly}{kind} {name};\n", comment(&field.doc)?)
        })
    }
}
