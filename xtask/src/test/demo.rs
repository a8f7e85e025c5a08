//! Plays the tower defence twice. It must end in the same state, having hit something and made no garbage.
//! The hex tactics and the battle must come to the same end twice too.

use crate::demo::{Game, PROJECT};
use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::project::{shell, step};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use testkit::movingai::Map;
use xshell::Cmd;

pub fn run(library: &Library) -> Result<()> {
    step("Testing the tower defence");
    let dotnet = Dotnet::find()?;
    let program = dotnet.build(PROJECT, library, &[])?;
    let play = || final_state(dotnet.command().arg(&program), None);
    let (first, second) = (play()?, play()?);
    ensure!(first == second, "two runs end as {first} and {second}");

    for example in ["hex-tactics", "battle"] {
        step(format_args!("Testing examples/{example}"));
        let program = dotnet.build(&format!("examples/{example}"), library, &[])?;
        let play = |seed: &str| dotnet.command().arg(&program).args(["--watch", seed]).read();
        for seed in ["1", "2"] {
            let battle = play(seed)?;
            ensure!(battle.contains(" wins ") && battle == play(seed)?, "{battle}");
        }
    }
    Ok(())
}

/// Plays a small dungeon, or a map as `cargo xtask demo --map` does.
pub fn final_state(program: Cmd, map: Option<&Path>) -> Result<String> {
    let game = match map {
        Some(map) => Game { seed: 1, enemies: 5000, map: Some(Map::read(map)?) },
        None => Game { seed: 3, enemies: 1000, map: None },
    };
    let folder = shell()?.create_temp_dir()?;
    let report = game.start(program, &folder.path().join("film"))?.read()?;
    ensure!(report.contains("Garbage: 0 bytes") && !report.contains("; 0 enemies fell"), "{report}");
    let state = report.lines().find_map(|line| line.strip_prefix("Final state: "));
    state.map(str::to_owned).with_context(|| format!("no final state in:\n{report}"))
}

/// Plays a million frames, which must end with the memory that the first thousand did.
pub fn endure(library: &Library) -> Result<()> {
    step("Playing a million frames");
    let dotnet = Dotnet::find()?;
    let game = dotnet.build(PROJECT, library, &[])?;
    Ok(dotnet.command().arg(game).args(["--endure", "1000000"]).run()?)
}
