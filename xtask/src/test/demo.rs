//! Plays the tower defence twice. It must end in the same state, having hit something and made no garbage.

use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::project::{shell, step};
use anyhow::{Result, ensure};

pub fn run(library: &Library) -> Result<()> {
    step("Testing the tower defence");
    let (dotnet, folder) = (Dotnet::find()?, shell()?.create_temp_dir()?);
    let game = dotnet.build("examples/tower-defence", library, &[])?;
    let play = || dotnet.command().arg(&game).args(["3", "1000"]).arg(folder.path().join("film")).read();
    let (first, second) = (play()?, play()?);
    let state = |report: &str| report.lines().find(|line| line.starts_with("Final state")).map(str::to_owned);
    ensure!(state(&first).is_some() && state(&first) == state(&second), "two runs differ:\n{first}\n{second}");
    ensure!(first.contains("Garbage: 0 bytes") && !first.contains("; 0 enemies fell"), "{first}");
    Ok(())
}

/// Plays a million frames, which must end with the memory that the first thousand did.
pub fn endure(library: &Library) -> Result<()> {
    step("Playing a million frames");
    let dotnet = Dotnet::find()?;
    let game = dotnet.build("examples/tower-defence", library, &[])?;
    Ok(dotnet.command().arg(game).args(["--endure", "1000000"]).run()?)
}
