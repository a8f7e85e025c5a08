//! The save of a whole state: its tick and hash, a save of each object, and the game's data. It needs no game to be read.

use super::difference::{Difference, compare_images};
use crate::batch::memory::collected;
use crate::collision::World;
use crate::crowd::Crowd;
use crate::inventory::Inventory;
use crate::match3::Board;
use crate::navmesh::{NavBaker, NavMesh, NavSearch};
use crate::path::{FlowField, Fog, Graph, GraphSearch, GraphWalker, Grid, GridSearch, GridWalker};
use crate::save::{BitVector, Body, Format, List};
use crate::search::{Game, Opponent};
use crate::spatial::{KdTree, Octree};
use crate::state::{Image, Kind, State, Writer, hash_of, mix, outline};
use crate::{Error, Result};
use glam::Vec3;
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"TICK", name: "whole state" };

static KINDS: [&Kind; 20] = [
    World::KIND,
    Crowd::KIND,
    Grid::KIND,
    FlowField::KIND,
    Fog::KIND,
    GridSearch::KIND,
    GridWalker::KIND,
    Graph::KIND,
    GraphSearch::KIND,
    GraphWalker::KIND,
    NavMesh::KIND,
    NavSearch::KIND,
    NavBaker::KIND,
    KdTree::<Vec3>::KIND,
    Octree::KIND,
    Inventory::KIND,
    Board::KIND,
    Game::KIND,
    Opponent::KIND,
    BitVector::KIND,
];

#[derive(Serialize, Deserialize)]
struct StateV1<'a> {
    tick: u32,
    hash: u64,
    #[serde(borrow)]
    objects: List<&'a [u8]>,
    data: &'a [u8],
}

impl<'a> Body<'a> for StateV1<'a> {}

fn kind_of(save: &[u8]) -> Result<&'static Kind> {
    let kind = KINDS.into_iter().find(|kind| kind.format.is_named_by(save));
    kind.ok_or_else(|| Error::invalid("bytes", "holds a kind of object that this Igra does not know"))
}

pub fn write(tick: u32, hash: u64, saves: &[Vec<u8>], data: &[u8]) -> Result<Vec<u8>> {
    FORMAT.write(&StateV1 { tick, hash, objects: List::of(saves.iter().map(|save| &save[..]))?, data })
}

pub fn describe_data(data: &[u8], out: &mut Writer) -> Result {
    out.one("size", data.len() as u32)?;
    out.table("byte", data)
}

/// Reads what [`describe_data`] wrote.
pub fn data_in(image: &Image) -> &[u8] {
    let words = |section: usize| image.words(&image.sections()[section].parts[0]);
    &bytemuck::cast_slice(words(1))[..words(0)[0] as usize]
}

/// What a history would say.
pub fn hash_of_all(objects: &[&dyn State], data: &[u8]) -> Result<u64> {
    let all = objects.iter().try_fold(0, |all, object| hash_of(*object).map(|hash| mix(all, hash)))?;
    Ok(mix(all, Writer::hash(&|out| describe_data(data, out))?))
}

/// What a save of a whole state says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedState<'a> {
    /// The tick that was saved.
    pub tick: u32,
    /// Its hash.
    pub hash: u64,
    /// How many objects it holds.
    pub objects: usize,
    /// The game's own data.
    pub data: &'a [u8],
}

impl<'a> SavedState<'a> {
    /// Reads what [`History::save`](super::History::save) wrote, without loading its objects.
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        FORMAT.read(bytes).map(|StateV1 { tick, hash, objects, data }| Self {
            tick,
            hash,
            objects: objects.0.len(),
            data,
        })
    }
}

/// A whole state, loaded into objects of its own.
pub struct Snapshot<'a> {
    pub tick: u32,
    pub objects: Vec<Box<dyn State>>,
    pub data: &'a [u8],
}

impl<'a> Snapshot<'a> {
    pub fn load(bytes: &'a [u8]) -> Result<Self> {
        let StateV1 { tick, hash, objects: List(saves), data } = FORMAT.read(bytes)?;
        let load = |save| kind_of(save)?.unpack(save);
        let snapshot = Self { tick, objects: List::try_of(saves.into_iter().map(load))?.0, data };
        if hash_of_all(&snapshot.lent()?, data)? != hash {
            return Err(Error::invalid(
                "bytes",
                "does not load with the hash that it was saved with: is it from another Igra?",
            ));
        }
        Ok(snapshot)
    }

    /// The name of a saved object's kind, if there are so many.
    pub fn kind_at(bytes: &[u8], index: usize) -> Result<Option<&'static str>> {
        FORMAT.read::<StateV1>(bytes)?.objects.0.get(index).map(|save| Ok(kind_of(save)?.format.name)).transpose()
    }

    pub fn lent(&self) -> Result<Vec<&dyn State>> {
        collected(self.objects.iter().map(|object| &**object))
    }

    pub fn check_fit(&self, objects: &[&mut dyn State]) -> Result {
        let (saved, own) = (self.objects.len(), objects.len());
        if saved != own {
            return Err(Error::invalid("bytes", format_args!("holds {saved} objects, but the history has {own}")));
        }
        let outlines = self.objects.iter().zip(objects).map(|(saved, own)| (outline(&**saved), outline(&**own)));
        match outlines.enumerate().find(|(_, (saved, own))| saved != own) {
            Some((index, (saved, own))) => {
                Err(Error::invalid("bytes", format_args!("does not fit object {index}: it has {saved} for {own}")))
            }
            None => Ok(()),
        }
    }

    /// The first difference from another state, or with `only` in that one of the objects and the data.
    pub fn compare(&self, objects: &[&dyn State], data: &[u8], only: Option<usize>) -> Result<Option<Difference>> {
        let counts = [self.objects.len(), objects.len()];
        if counts[0] != counts[1] {
            return Ok(Some(Difference::of_whole(
                self.tick,
                "number of objects",
                counts.map(|count| count.to_string()),
            )));
        }
        let is_wanted = |index: usize| only.is_none_or(|only| only == index);
        for (index, (ours, theirs)) in self.objects.iter().zip(objects).enumerate().filter(|pair| is_wanted(pair.0)) {
            let (pair, kind) = ([&**ours, *theirs], ours.kind().format.name);
            let difference = if kind == theirs.kind().format.name {
                let [ours, theirs] = pair.map(|object| Image::without_notes(&|out| object.describe(out)));
                compare_images(self.tick, [&ours?, &theirs?])?
            } else {
                Some(Difference::of_whole(self.tick, "kind", pair.map(outline)))
            };
            if let Some(difference) = difference {
                return Ok(Some(Difference { object: Some(index), kind, ..difference }));
            }
        }
        let [ours, theirs] = [self.data, data].map(|data| Image::without_notes(&|out| describe_data(data, out)));
        let difference = compare_images(self.tick, [&ours?, &theirs?])?;
        Ok(difference.map(|difference| Difference { kind: Difference::DATA, ..difference }))
    }
}

/// Names the first difference between two peers' saves of one tick, if there is any.
pub fn first_difference(ours: &[u8], theirs: &[u8]) -> Result<Option<Difference>> {
    let load = |argument, bytes| Snapshot::load(bytes).map_err(|error| error.blaming(argument, None));
    let (ours, theirs) = (load("ours", ours)?, load("theirs", theirs)?);
    if ours.tick != theirs.tick {
        return Err(Error::invalid(
            "theirs",
            format_args!("is of tick {}, but `ours` is of tick {}", theirs.tick, ours.tick),
        ));
    }
    ours.compare(&theirs.lent()?, theirs.data, None)
}
