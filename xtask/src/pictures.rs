//! Redraws the manual's diagrams with `examples/pictures`.

use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::project::root;
use anyhow::Result;

pub fn draw() -> Result<()> {
    let dotnet = Dotnet::find()?;
    let program = dotnet.build("examples/pictures", &Library::checked()?, &[])?;
    Ok(dotnet.command().arg(program).arg(root().join("docs/images")).run()?)
}
