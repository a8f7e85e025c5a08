//! Each asset's GUID. Users' scenes refer to these, so they are committed and never change: when you move a file,
//! change its path in the table. A new asset's GUID is derived from its first path. A file whose name matters, such as
//! a plugin, takes a new GUID with a new name: an import writes over the file that has its GUID, and keeps that name.

use super::assets::all_paths;
use crate::project::shell;
use anyhow::Result;
use std::collections::BTreeMap;
use uuid::Uuid;

pub const TABLE: &str = "xtask/unity-guids.txt";

pub struct Guids(BTreeMap<String, String>);

impl Guids {
    pub fn read() -> Result<Self> {
        let text = shell()?.read_file(TABLE)?;
        let rows = text.lines().filter_map(|line| line.split_once(" /"));
        Ok(Self(rows.map(|(guid, path)| (path.to_owned(), guid.to_owned())).collect()))
    }

    pub fn of(&self, path: &str) -> String {
        let derived =
            || Uuid::new_v5(&Uuid::NAMESPACE_OID, format!("com.igra.core/{path}").as_bytes()).simple().to_string();
        self.0.get(path).cloned().unwrap_or_else(derived)
    }
}

/// The table as it should be for today's assets.
pub fn table() -> Result<String> {
    let guids = Guids::read()?;
    Ok(all_paths()?.iter().map(|path| format!("{} /{path}\n", guids.of(path))).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_import_over_the_first_release_does_not_land_in_its_igra_dll() {
        assert!(!super::table().unwrap().contains("55a3fe8c400f5deaa332faa6cc1d6bc1"));
    }
}
