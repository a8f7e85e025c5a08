//! Turns the header's comments into C# documentation, with its constants and fields under their C# names.

use super::declared::Declared;
use super::names::{member_name, type_name};
use anyhow::{Result, bail};
use regex::Regex;
use std::sync::LazyLock;

/// What is left of a line for a member's comment.
const WIDTH: usize = 120 - "        /// ".len();

/// "One of IGRA_X_*.", or "Any of" for flags, says that a field is the enum of those constants.
pub static CHOICE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r" ?(?:One|Any) of (IGRA_\w+_)\*\.").expect("it is valid"));
static C_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"`?\b(IGRA_\w+|Igra[A-Z]\w+|igra_\w+|UINT32_MAX)`?|`(\w+)`").expect("it is valid"));

/// The summary of `owner`, or of one of its members. A name that C# lacks is an error.
pub fn summary(doc: &str, owner: &str, declared: &Declared) -> Result<String> {
    let doc = CHOICE.replace(doc, "").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let (mut text, mut copied) = (String::new(), 0);
    for found in C_NAME.captures_iter(&doc) {
        let (whole, [name]) = (found.get_match(), found.extract().1);
        let target = match name {
            "UINT32_MAX" => "-1".to_owned(),
            _ if name.starts_with("igra_") && name.contains("_init") => link("Default"),
            _ if name.starts_with("Igra") => link(&type_name(name)),
            _ if declared.constants.contains_key(name) => declared.constants[name].clone(),
            _ if name.to_lowercase().starts_with("igra_") => bail!("a comment of {owner} names {name}, which C# lacks"),
            _ => link(&member_name(owner, name)),
        };
        text += &doc[copied..whole.start()];
        text += &target;
        copied = whole.end();
    }
    let lines = wrapped(&(text + &doc[copied..]));
    Ok(match &lines[..] {
        [line] if line.len() + "<summary></summary>".len() <= WIDTH => format!("/// <summary>{line}</summary>\n"),
        _ => format!("/// <summary>\n/// {}\n/// </summary>\n", lines.join("\n/// ")),
    })
}

/// Its space does not break, until `wrapped` has made the lines.
pub fn link(target: &str) -> String {
    format!("<see\u{a0}cref=\"{target}\"/>")
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.trim().split(' ').map(|word| word.replace('\u{a0}', " ")) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines
}
