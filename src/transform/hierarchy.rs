//! World matrices from parent indices in any order. Each node climbs to an ancestor that is already placed, with a list
//! in place of recursion, so depth costs no stack.

use super::matrix::Matrix;
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::batch::{Appender, Output};
use crate::error::check_length;
use crate::{Error, NO_ID, Result};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    Climbing,
    Placed,
}

static ORDER: Scratch<(Vec<u32>, Vec<Mark>)> = Scratch::new();

/// `out[i] = out[parents[i]] * locals[i]`, where a root's parent is [`NO_ID`]. A cycle is an error that names a node of
/// it.
pub fn world_matrices<M: Matrix>(locals: &[M], parents: &[u32], out: &mut (impl Output<M> + ?Sized)) -> Result {
    check_length("parents", parents.len(), locals.len())?;
    let out = out.room_for("out", locals.len())?;
    // It stores the product itself: returning one would copy it through the stack, on the path to the next node.
    let place = |out: &mut [M], node: usize| {
        out[node] = if parents[node] == NO_ID { locals[node] } else { out[parents[node] as usize] * locals[node] };
    };
    if (0..).zip(parents).all(|(node, &parent)| parent < node || parent == NO_ID) {
        let mut out = Appender::new(out);
        for node in 0..parents.len() {
            out.push(M::zeroed());
            place(out.written(), node);
        }
        return Ok(());
    }
    ORDER.with(|(order, marks)| {
        sort_parents_first(parents, order, marks)?;
        let out = out.init(|_| M::zeroed());
        order.iter().for_each(|&node| place(out, node as usize));
        Ok(())
    })
}

fn sort_parents_first(parents: &[u32], order: &mut Vec<u32>, marks: &mut Vec<Mark>) -> Result {
    order.clear();
    order.try_reserve(parents.len())?;
    marks.clear();
    marks.try_resize(parents.len(), Mark::Unseen)?;
    for start in 0..parents.len() {
        let (placed, mut node) = (order.len(), start);
        while marks[node] == Mark::Unseen {
            marks[node] = Mark::Climbing;
            order.push(node as u32);
            let parent = parents[node];
            match marks.get(parent as usize) {
                _ if parent == NO_ID => break,
                None => {
                    return Err(Error::invalid_item(
                        "parents",
                        node,
                        format_args!("is {parent}, but there are {} nodes", parents.len()),
                    ));
                }
                Some(Mark::Climbing) => {
                    return Err(Error::invalid_item(
                        "parents",
                        node,
                        format_args!("makes node {node} its own ancestor"),
                    ));
                }
                Some(_) => node = parent as usize,
            }
        }
        order[placed..].reverse();
        order[placed..].iter().for_each(|&node| marks[node as usize] = Mark::Placed);
    }
    Ok(())
}
