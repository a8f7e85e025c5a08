//! Hands each query to a game that searches its own subtrees, in place of a [`super::TreeSearch`].

use super::{Answer, Cursor, NodeCounter, Query, Task};
use crate::Result;
use crate::search::Subtree;

#[derive(Default)]
pub struct Delegate {
    pub line: Vec<u32>,
    pub has_met_chance: bool,
    is_first: bool,
    is_resumed: bool,
}

impl Delegate {
    pub fn clear(&mut self) {
        (self.has_met_chance, self.is_first, self.is_resumed) = (false, true, false);
    }

    /// `None` if the counter stopped it.
    pub fn search(
        &mut self,
        task: &Task,
        Query { depth, low, high, .. }: Query,
        table: &mut [u64],
        cursor: &mut Cursor,
        counter: &mut NodeCounter,
    ) -> Result<Option<Answer>> {
        self.line.try_reserve(depth as usize)?;
        self.line.resize(depth as usize, 0);
        while counter.nodes < counter.limit && !counter.must_stop(cursor.rules) {
            let mut subtree = Subtree {
                algorithm: task.algorithm,
                player: task.player,
                first_move: cursor.last_move(),
                depth,
                last_depth: task.last_depth(),
                low,
                high,
                is_first: std::mem::take(&mut self.is_first),
                is_resumed: self.is_resumed,
                // Other languages count in signed numbers.
                max_nodes: (counter.limit - counter.nodes).min(i64::MAX as u64),
                table,
                line: &mut self.line,
                line_count: 0,
                nodes: 0,
                value: None,
                is_exact: false,
                has_met_chance: false,
            };
            cursor.rules.search_subtree(&mut subtree);
            let Subtree { line_count, nodes, value, is_exact, has_met_chance, .. } = subtree;
            counter.nodes = counter.nodes.saturating_add(nodes);
            self.has_met_chance |= has_met_chance;
            self.is_resumed = value.is_none();
            if let Some(value) = value {
                self.line.truncate(line_count as usize);
                return Ok(Some(Answer { value, is_proven: is_exact }));
            }
        }
        Ok(None)
    }
}
