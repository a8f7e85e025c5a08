//! Rollback over Igra's objects and a block of the game's own data.

use super::grid::Edits;
use crate::convert::unsigned;
use crate::report::Guard;
use anyhow::{Context, Result, ensure};
use godot::prelude::*;
use igra::rollback::{History, State, first_difference};
use std::collections::BTreeMap;

/// A class that a history can hold.
pub trait Stateful {
    fn state(&mut self) -> Result<&mut dyn State>;

    /// What a region's grid remembers beside its state.
    fn edits(&self) -> Option<Edits> {
        None
    }

    /// Follows a rollback or a load, with the edits of that tick if they were kept here.
    fn restored(&mut self, _edits: Option<&Edits>) {}
}

/// Keeps the last ticks of some objects, and rolls them back.
///
/// It holds grids, worlds, targets, games and crowds. The game's own state goes in a block of bytes, as from
/// `var_to_bytes`. Peers add their objects in the same order, and then get the same hashes on every platform.
#[derive(GodotClass)]
#[class(init)]
pub struct IgraHistory {
    /// How many ticks it holds. Setting it forgets them all.
    #[var(get, set = set_length)]
    #[init(val = 60)]
    length: i64,
    history: Option<History>,
    objects: Vec<DynGd<Object, dyn Stateful>>,
    /// Those of each object, by tick.
    edits: BTreeMap<u32, Vec<Option<Edits>>>,
}

impl IgraHistory {
    fn history(&mut self) -> Result<&mut History> {
        let history = self.history.take().map_or_else(|| History::new(self.length as u32), Ok)?;
        Ok(self.history.insert(history))
    }

    fn with_states<T>(&mut self, call: impl FnOnce(&mut History, &mut [&mut dyn State]) -> Result<T>) -> Result<T> {
        if let Some(index) = self.objects.iter().position(|object| !object.is_instance_valid()) {
            anyhow::bail!("object {index} has been freed: call `clear`, and add the others again");
        }
        let mut objects = self.objects.clone();
        let mut guards = Vec::from_iter(objects.iter_mut().map(DynGd::dyn_bind_mut));
        let mut states = guards.iter_mut().map(|object| object.state()).collect::<Result<Vec<_>>>()?;
        call(self.history()?, &mut states)
    }

    fn keep_edits(&mut self, tick: u32) {
        let oldest = self.history.iter().flat_map(History::ticks).min().unwrap_or(tick);
        self.edits.retain(|kept, _| (oldest..tick).contains(kept));
        self.edits.insert(tick, self.objects.iter().map(|object| object.dyn_bind().edits()).collect());
    }

    fn restored(&mut self, tick: u32) {
        for (index, object) in self.objects.iter_mut().enumerate() {
            object.dyn_bind_mut().restored(self.edits.get(&tick).and_then(|all| all.get(index)?.as_ref()));
        }
    }
}

#[godot_api]
impl IgraHistory {
    #[func]
    fn set_length(&mut self, length: i64) {
        Self::guard("set_length", || {
            (self.history, self.length) = (Some(History::new(unsigned("length", length)?)?), length);
            Ok(())
        });
    }

    /// Adds an IgraGrid, IgraWorld, IgraTargets, IgraGame or IgraCrowd, and forgets all ticks.
    #[func]
    fn add(&mut self, object: Option<Gd<Object>>) {
        Self::guard("add", || {
            let object = object.context("`object` is null")?;
            let is_held = self.objects.iter().any(|held| held.instance_id_unchecked() == object.instance_id());
            ensure!(!is_held, "`object` is in the history already");
            let stateful = object.to_variant().try_to().ok();
            self.objects.push(stateful.with_context(|| format!("a history cannot hold a {}", object.get_class()))?);
            self.history = None;
            Ok(())
        });
    }

    /// Lets go of all objects and ticks.
    #[func]
    fn clear(&mut self) {
        (self.objects, self.history) = (Vec::new(), None);
    }

    /// Keeps the objects and the game's data as a tick, and returns their hash. It replaces that tick and all later ones.
    #[func]
    fn keep(&mut self, tick: i64, #[opt(default = &PackedByteArray::new())] data: PackedByteArray) -> i64 {
        Self::guard("keep", || {
            let tick = unsigned("tick", tick)?;
            let hash = self.with_states(|history, states| {
                let states = Vec::from_iter(states.iter().map(|state| &**state));
                Ok(history.keep(tick, &states, data.as_slice())?)
            })?;
            self.keep_edits(tick);
            Ok(hash as i64)
        })
    }

    /// Makes the objects as they were at a tick, and returns the game's data then.
    #[func]
    fn roll_back(&mut self, tick: i64) -> PackedByteArray {
        Self::guard("roll_back", || {
            let tick = unsigned("tick", tick)?;
            let data = self.with_states(|history, states| Ok(history.roll_back(tick, states)?.into()))?;
            self.restored(tick);
            Ok(data)
        })
    }

    /// Whether a tick is held.
    #[func]
    fn has_tick(&self, tick: i64) -> bool {
        self.history.iter().flat_map(History::ticks).any(|held| i64::from(held) == tick)
    }

    /// The hash of a tick, to compare with a peer's.
    #[func]
    fn get_hash(&mut self, tick: i64) -> i64 {
        Self::guard("get_hash", || Ok(self.history()?.hash(unsigned("tick", tick)?)? as i64))
    }

    /// The whole state at a tick, for a late joiner or a saved game.
    #[func]
    fn save_state(&mut self, tick: i64) -> PackedByteArray {
        Self::guard("save_state", || Ok(self.history()?.save(unsigned("tick", tick)?)?.into()))
    }

    /// Loads a whole state into the objects, and returns its tick, or -1 if it does not fit them. `roll_back` to that
    /// tick gives the game's data.
    #[func]
    fn load_state(&mut self, bytes: PackedByteArray) -> i64 {
        let tick = Self::attempt("load_state", || {
            let tick = self.with_states(|history, states| Ok(history.load(bytes.as_slice(), states)?))?;
            self.edits.clear();
            self.restored(tick);
            Ok(tick)
        });
        tick.map_or(-1, i64::from)
    }

    /// Names the first difference between two peers' saves of one tick. It is empty if there is none.
    #[func]
    fn get_difference(ours: PackedByteArray, theirs: PackedByteArray) -> GString {
        Self::guard("get_difference", || {
            let difference = first_difference(ours.as_slice(), theirs.as_slice())?;
            Ok(difference.map_or_else(GString::new, |difference| difference.to_string().as_str().into()))
        })
    }
}
