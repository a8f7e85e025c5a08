//! The rules that the header keeps.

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
            let is_handle = header.find_struct(&parameter.base_type).is_some_and(Struct::is_handle);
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

/// An object changes if some export is a writer of it. Those that keep the record of other objects are not rolled back.
#[test]
fn every_object_that_changes_can_be_copied_hashed_saved_and_loaded() {
    let header = Header::read().unwrap();
    let writer = Regex::new(r"[Aa] writer").unwrap();
    let mut kinds = 0;
    for destroy in header.functions.iter().filter(|function| function.name.ends_with("_destroy")) {
        let (prefix, handle) = (destroy.name.trim_end_matches("destroy"), &destroy.parameters[0].base_type);
        let takes_it = |call: &&Function| call.parameters.first().is_some_and(|first| first.base_type == *handle);
        let changes = header.functions.iter().filter(takes_it).any(|call| writer.is_match(&call.doc));
        if changes && !["IgraHistory", "IgraReplay"].contains(&&**handle) {
            for name in ["copy", "hash", "save", "load"].map(|call| format!("{prefix}{call}")) {
                assert!(header.functions.iter().any(|call| call.name == name), "{handle} changes, but has no {name}");
            }
            kinds += 1;
        }
    }
    assert!(kinds >= 20, "only {kinds} kinds were found");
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

/// Zeros would mean no layer, or would name collider 0, and neither is an error that the caller would hear of.
#[test]
fn every_struct_that_callers_fill_has_an_initialiser_or_safe_zeros() {
    let header = Header::read().unwrap();
    let inputs =
        header.functions.iter().flat_map(|function| &function.parameters).filter(|parameter| parameter.is_const);
    for filled in inputs.filter_map(|parameter| header.find_struct(&parameter.base_type)) {
        let has_default =
            |field: &Field| field.name == "layers" || field.doc.contains("Default") || field.doc.contains("IGRA_NO_ID");
        // A stack's item is IGRA_NO_ID only as a result.
        if filled.fields.iter().any(has_default) && filled.name != "IgraItemStack" {
            let initialiser = header.initialiser(filled).unwrap_or_else(|| panic!("{} has none", filled.name));
            assert!(filled.is_options() || filled.doc.contains(&initialiser.name), "{} does not name it", filled.name);
        }
    }
}

/// An array passes to its domain by a cast, for which the compiler checks only size and alignment.
#[test]
fn every_struct_has_the_fields_of_its_domains_struct_in_the_same_order() {
    let header = Header::read().unwrap();
    let declaration = Regex::new(r"(?ms)^#\[repr\(C\)\]\n(?:#.*?\n)*pub struct (\w+) \{(.*?)^\}").unwrap();
    let field = Regex::new(r"(?m)^    (?:pub\S* )?(\w+):").unwrap();
    let mut compared = 0;
    for path in files("src/**/*.rs").unwrap() {
        let domain = crate::project::relative(&path).iter().nth(1).unwrap().to_string_lossy();
        for found in declaration.captures_iter(&shell().unwrap().read_file(&path).unwrap()) {
            // The header puts a domain's name before some: `crowd::Agent` is `IgraCrowdAgent`.
            let is_named =
                |prefix: &str, twin: &Struct| twin.name.eq_ignore_ascii_case(&format!("Igra{prefix}{}", &found[1]));
            let twin =
                [&*domain, ""].into_iter().find_map(|prefix| header.structs.iter().find(|twin| is_named(prefix, twin)));
            if let Some(twin) = twin {
                let names: Vec<&str> = field.captures_iter(&found[2]).map(|found| found.extract::<1>().1[0]).collect();
                // `move` is a keyword of Rust, so a domain says `best_move`.
                let is_same = |(field, name): (&Field, &&str)| name.ends_with(&field.name);
                assert!(
                    twin.fields.len() == names.len() && twin.fields.iter().zip(&names).all(is_same),
                    "{}: {names:?}",
                    twin.name
                );
                compared += 1;
            }
        }
    }
    assert!(compared >= 40, "only {compared} structs were found");
}
