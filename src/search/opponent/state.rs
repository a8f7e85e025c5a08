//! An opponent's state. Slicing never changes a search, so that is its options, the position and how many nodes it has
//! had: one that was restored runs that many again. The last line and values are copied, but not hashed.

use super::Opponent;
use crate::Result;
use crate::search::algorithm::Algorithm;
use crate::search::options::OpponentOptions;
use crate::state::{Kind, Reader, State, Stores, Writer, choices, contract, kind, record};

choices!(u32 for Algorithm { AlphaBeta, Minimax, MaxN, MonteCarlo });
record! {
    struct StoredOptions for OpponentOptions {
        algorithm: u32, difficulty: f32, seed: u64, max_nodes: u64, max_depth: u32, table_bytes: u32, deals: u32,
        values_every_move: u32,
    }
}
record! { struct Search { position: u64, setting: u32, nodes: u64 } }
record! { struct Valued { chosen: u32, value: i32 } }

impl Stores<(u32, i32)> for Valued {
    fn of((chosen, value): (u32, i32)) -> Self {
        Self { chosen, value }
    }

    fn get(self) -> (u32, i32) {
        (self.chosen, self.value)
    }
}

kind!(Opponent, b"OPPO", "opponent", blank Opponent::new(&OpponentOptions { table_bytes: 0, ..OpponentOptions::default() }));
contract!(Opponent: hash, copy_from, save);

impl State for Opponent {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn describe(&self, out: &mut Writer) -> Result {
        out.one("options", StoredOptions::of(self.options))?;
        out.rows(
            "search",
            self.position.iter().map(|&(position, setting)| Search { position, setting, nodes: self.nodes }),
        )?;
        out.notes(&|out| {
            out.table("line", self.line())?;
            out.rows("value", self.move_values().iter().copied().map(Valued::of))
        })
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        let (options, search) = (from.one::<StoredOptions>()?.get(), from.rows::<Search>()?.iter().next());
        if from.commits() {
            self.set_options(&options)?;
            (self.position, self.is_current) = (search.map(|search| (search.position, search.setting)), false);
            (self.nodes, self.plan.task.values_every_move) = (search.map_or(0, |search| search.nodes), true);
        }
        from.fill::<u32, _>(&mut self.line)?;
        from.fill::<Valued, (u32, i32)>(&mut self.analysis.ranking)
    }
}
