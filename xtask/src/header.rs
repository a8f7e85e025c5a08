//! Reads the declarations of `include/igra.h`, as cbindgen lays them out.

use crate::project::shell;
use anyhow::Result;
use regex::Regex;

pub struct Header {
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
}

pub struct Struct {
    pub name: String,
    /// Declarations, such as `uint64_t bits`.
    pub fields: Vec<String>,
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
        let text = shell()?.read_file(crate::bindings::HEADER)?;
        let comment = Regex::new(r"//.*")?;
        let structs = Regex::new(r"(?ms)^typedef struct (\w+) \{(.*?)^\}")?
            .captures_iter(&text)
            .map(|found| {
                let body = comment.replace_all(&found[2], "");
                let fields = body.split(';').map(str::trim).filter(|field| !field.is_empty()).map(str::to_owned);
                Struct { name: found[1].to_owned(), fields: fields.collect() }
            })
            .collect();
        let functions = Regex::new(r"(?m)((?:^//.*\n)*)^(\w+) (igra_\w+)\(([^;]*)\);")?
            .captures_iter(&text)
            .map(|found| Function {
                doc: found[1].replace("//", "").replace('\n', ""),
                returns: found[2].to_owned(),
                name: found[3].to_owned(),
                parameters: found[4].split(',').filter(|&text| text != "void").map(Parameter::parse).collect(),
            })
            .collect();
        Ok(Self { structs, functions })
    }

    pub fn find_struct(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().find(|found| found.name == name)
    }
}

impl Parameter {
    fn parse(declaration: &str) -> Self {
        let is_word = |word: &&str| !["", "const", "struct"].contains(word);
        let words: Vec<&str> = declaration.split([' ', '\n', '*']).filter(is_word).collect();
        Self {
            name: words[1].to_owned(),
            base_type: words[0].to_owned(),
            is_pointer: declaration.contains('*'),
            is_const: declaration.contains("const "),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::files;

    #[test]
    fn every_export_is_read_and_keeps_to_types_that_burst_can_pass() {
        let header = Header::read().unwrap();
        let sources = files("src/ffi/**/*.rs").unwrap().into_iter().map(|path| std::fs::read_to_string(path).unwrap());
        assert_eq!(header.functions.len(), sources.map(|text| text.matches("no_mangle").count()).sum::<usize>());
        let scalar = Regex::new(r"^(u?int(8|16|32|64)_t|float|double)$").unwrap();
        for function in &header.functions {
            for parameter in function.parameters.iter().filter(|parameter| !parameter.is_pointer) {
                let is_handle = header.find_struct(&parameter.base_type).is_some_and(|s| s.fields == ["uint64_t bits"]);
                assert!(is_handle || scalar.is_match(&parameter.base_type), "{}: {}", function.name, parameter.name);
            }
        }
    }

    #[test]
    fn every_handle_has_an_owner_in_cpp() {
        let cpp = shell().unwrap().read_file("include/igra.hpp").unwrap();
        for destroy in Header::read().unwrap().functions.iter().filter(|function| function.name.ends_with("_destroy")) {
            let owner = format!("Owner<{}, {}>", destroy.parameters[0].base_type, destroy.name);
            assert!(cpp.contains(&owner), "igra.hpp has no {owner}");
        }
    }

    #[test]
    fn every_name_has_the_prefix() {
        let text = shell().unwrap().read_file(crate::bindings::HEADER).unwrap();
        for found in Regex::new(r"(?m)^(?:#define|typedef \w+) (\w+)").unwrap().captures_iter(&text) {
            assert!(found[1].to_lowercase().starts_with("igra"), "{} should not be `pub`", &found[1]);
        }
    }

    #[test]
    fn every_declaration_is_documented() {
        let text = shell().unwrap().read_file(crate::bindings::HEADER).unwrap();
        let declaration = Regex::new(r"^(#define IGRA_\w+ |typedef |\w+ igra_|    \w.*;$)").unwrap();
        let lines: Vec<&str> = text.lines().collect();
        for pair in lines.windows(2).filter(|pair| declaration.is_match(pair[1])) {
            assert!(pair[0].trim_start().starts_with("//"), "no comment on `{}`", pair[1]);
        }
    }
}
