//! Plays the tower defence twice. It must end in the same state, having hit something and made no garbage.
//! The hex tactics and the battle must come to the same end twice too, and two peers of the battle must stay in step.

use super::mono;
use super::skips::{Skippable, Skips};
use crate::demo::{Game, PROJECT};
use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::project::{shell, step};
use anyhow::{Context, Result, ensure};
use regex::Regex;
use std::path::Path;
use testkit::movingai::Map;
use xshell::{Cmd, cmd};

pub fn run(library: &Library, skips: &Skips) -> Result<()> {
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
    play_as_peers(&dotnet, library, skips)
}

/// The host is on .NET and the guest on Mono. Then a fault is planted in the guest, which the peers and their replays name.
fn play_as_peers(dotnet: &Dotnet, library: &Library, skips: &Skips) -> Result<()> {
    step("Testing the battle as two peers");
    let (shell, program) = (shell()?, dotnet.build("examples/battle", library, &[])?);
    let mut guest = Vec::new();
    if skips.runs(Skippable::Mono, mono::is_installed())? {
        guest = vec![
            "--guest".into(),
            "mono".into(),
            dotnet.build("examples/battle", library, &["-p:ForMono=true".to_owned()])?,
        ];
    }
    let (temporary, battle) =
        (shell.create_temp_dir()?, || dotnet.command().arg(&program).env("LD_LIBRARY_PATH", &library.folder));
    let (folder, expect) = (temporary.path(), |report: &str, pattern: &str| {
        ensure!(Regex::new(pattern)?.is_match(report), "no `{pattern}` in:\n{report}");
        Ok(())
    });
    let report = battle().args(["--peers", "1"]).args(&guest).ignore_status().read()?;
    expect(&report, if guest.is_empty() { "guest on .NET" } else { "host is on .NET, and the guest on Mono" })?;
    expect(&report, r"In step up to tick 1200, with [1-9]\d+ buildings placed and [1-9]\d* destroyed")?;
    expect(&report, r"(?s)[1-9]\d+ packets were lost.* [1-9]\d* of them by 8 ticks.*to 1200: no difference")?;
    expect(&battle().args(["--check", "2"]).read()?, "no difference")?;

    let report = battle()
        .args(["--peers", "1", "--fault", "180", "--replays"])
        .arg(folder)
        .args(&guest)
        .ignore_status()
        .read()?;
    expect(&report, r"Desync: tick 180, object 1 \(crowd\), agent 799, mass: 40.0 against 40.25")?;
    let compare = cmd!(shell, "cargo run --quiet --example replays -- {folder}/host.replay {folder}/guest.replay");
    expect(&compare.ignore_status().read()?, r"^tick 180, object 1 \(crowd\)")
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

/// Plays a million frames, over which the memory must level off.
pub fn endure(library: &Library) -> Result<()> {
    step("Playing a million frames");
    let dotnet = Dotnet::find()?;
    let game = dotnet.build(PROJECT, library, &[])?;
    Ok(dotnet.command().arg(game).args(["--endure", "1000000"]).run()?)
}
