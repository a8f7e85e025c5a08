//! What the hand-written C# declares, which the generated C# must fit.

use super::STRUCTS;
use super::comments::link;
use crate::header::Header;
use crate::project::{files, root, shell};
use anyhow::Result;
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Declared {
    /// How a comment shows each constant of the header: as a link to its C# member, or for a limit as its value.
    pub constants: BTreeMap<String, String>,
    /// Each enum, by the prefix that its constants share.
    pub enums: BTreeMap<String, String>,
    pub readonly_structs: BTreeSet<String>,
}

impl Declared {
    pub fn read(header: &Header) -> Result<Self> {
        let declaration = Regex::new(r"(?ms)^    public ([\w ]*)(enum|struct|class) (\w+)(.*?)^    \}")?;
        let constant = Regex::new(r"(?m)^ +(?:public const \w+ )?([A-Z]\w*) = [\w.()]*?(IGRA_\w+)\)?[,;]")?;
        let mut declared = Self::default();
        for limit in header.constants.iter().filter(|constant| constant.name.starts_with("IGRA_MAX_")) {
            declared.constants.insert(limit.name.clone(), limit.value.to_string());
        }
        for path in files("csharp/Igra/*/*.cs")?.iter().filter(|path| !path.starts_with(root().join(STRUCTS))) {
            for found in declaration.captures_iter(&shell()?.read_file(path)?) {
                let (_, [modifiers, kind, name, body]) = found.extract();
                let members: Vec<[&str; 2]> = constant.captures_iter(body).map(|found| found.extract().1).collect();
                for [member, constant] in &members {
                    declared.constants.insert((*constant).to_owned(), link(&format!("{name}.{member}")));
                }
                if kind == "enum"
                    && let Some(prefix) = members.iter().map(|[_, constant]| *constant).reduce(shared_prefix)
                {
                    declared.enums.insert(prefix.to_owned(), name.to_owned());
                }
                if modifiers.contains("readonly") {
                    declared.readonly_structs.insert(name.to_owned());
                }
            }
        }
        Ok(declared)
    }
}

/// The whole words that two constants start with.
fn shared_prefix<'a>(a: &'a str, b: &'a str) -> &'a str {
    let words = a.split_inclusive('_').zip(b.split_inclusive('_'));
    &a[..words.take_while(|(a, b)| a == b).map(|(word, _)| word.len()).sum()]
}
