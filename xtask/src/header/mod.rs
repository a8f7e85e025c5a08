//! The one description of the C ABI: the declarations of `include/igra.h`, read as cbindgen lays them out.
//! The bindings of other languages, the misuse tests and the baselines are all made from it.

mod lengths;
#[cfg(test)]
mod tests;

pub use lengths::Length;

use crate::project::shell;
use anyhow::Result;
use regex::Regex;

pub struct Header {
    pub constants: Vec<Constant>,
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
}

pub struct Constant {
    pub name: String,
    pub value: i64,
}

pub struct Struct {
    pub name: String,
    pub doc: String,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: String,
    pub doc: String,
    /// As the header has it, such as `uint64_t bits`.
    pub declaration: String,
    /// The type of a value or of an array's elements. A pointer, to data or to a function, has none.
    pub base_type: Option<String>,
    pub array_length: Option<usize>,
}

pub struct Function {
    pub name: String,
    pub doc: String,
    pub returns: String,
    pub parameters: Vec<Parameter>,
}

pub struct Parameter {
    pub name: String,
    /// Without `const`, `struct` or `*`.
    pub base_type: String,
    pub is_pointer: bool,
    pub is_const: bool,
}

impl Header {
    pub fn read() -> Result<Self> {
        Self::parse(&shell()?.read_file(crate::bindings::HEADER)?)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let constants = Regex::new(r"(?m)^#define (\w+) \(?(-?\d+)")?
            .captures_iter(text)
            .map(|found| Ok(Constant { name: found[1].to_owned(), value: found[2].parse()? }))
            .collect::<Result<_>>()?;
        let field = Regex::new(r"(?m)((?:^ +//.*\n)*) +([^;]*);")?;
        let structs = Regex::new(r"(?m)((?:^//.*\n)*)^typedef struct (\w+) \{\n((?: .*\n)*)\}")?
            .captures_iter(text)
            .map(|found| Struct {
                doc: prose(&found[1]),
                name: found[2].to_owned(),
                fields: field.captures_iter(&found[3]).map(|found| Field::parse(&found[1], &found[2])).collect(),
            })
            .collect();
        let functions = Regex::new(r"(?m)((?:^//.*\n)*)^(\w+) (igra_\w+)\(([^;]*)\);")?
            .captures_iter(text)
            .map(|found| Function {
                doc: prose(&found[1]),
                returns: found[2].to_owned(),
                name: found[3].to_owned(),
                parameters: found[4].split(',').filter(|&text| text != "void").map(Parameter::parse).collect(),
            })
            .collect();
        Ok(Self { constants, structs, functions })
    }

    pub fn find_struct(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().find(|found| found.name == name)
    }

    /// The call that fills a struct with its defaults.
    pub fn initialiser(&self, of: &Struct) -> Option<&Function> {
        let is_for_it = |first: &Parameter| first.base_type == of.name;
        self.functions.iter().find(|call| call.name.contains("_init") && call.parameters.first().is_some_and(is_for_it))
    }
}

impl Struct {
    pub fn is_handle(&self) -> bool {
        matches!(&self.fields[..], [only] if only.declaration == "uint64_t bits")
    }

    /// Whether it starts with its own size, and so may grow.
    pub fn is_options(&self) -> bool {
        self.fields[0].name == "struct_size"
    }

    pub fn holds_pointers(&self) -> bool {
        self.fields.iter().any(|field| field.base_type.is_none())
    }
}

impl Field {
    fn parse(comment: &str, declaration: &str) -> Self {
        let words = words(declaration);
        let is_pointer = declaration.contains('*');
        Self {
            name: words[1].to_owned(),
            doc: prose(comment),
            declaration: declaration.to_owned(),
            base_type: (!is_pointer).then(|| words[0].to_owned()),
            array_length: words.get(2).and_then(|length| length.parse().ok()),
        }
    }
}

impl Parameter {
    fn parse(declaration: &str) -> Self {
        let words = words(declaration);
        Self {
            name: words[1].to_owned(),
            base_type: words[0].to_owned(),
            is_pointer: declaration.contains('*'),
            is_const: declaration.contains("const "),
        }
    }
}

/// A declaration's type and name, and whatever follows them.
fn words(declaration: &str) -> Vec<&str> {
    let words = declaration.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !["", "const", "struct"].contains(word)).collect()
}

fn prose(comment: &str) -> String {
    comment.split_whitespace().filter(|word| *word != "//").collect::<Vec<_>>().join(" ")
}
