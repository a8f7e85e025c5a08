//! How nodes find each other, and when they work.
//!
//! They work on notifications and not in virtual methods, which a script that extends one would replace.

use super::*;
use godot::classes::Engine;
use godot::classes::node::InternalMode;
use godot::obj::WithBaseField;
use std::sync::atomic::{AtomicU64, Ordering};

/// The physics ticks between two looks at a node's configuration in the editor.
const WARNING_TICKS: u64 = 20;

/// How long a node does without its map or its crowd before it says so. Swapping levels may leave a shorter gap.
pub const PATIENCE_SECONDS: f32 = 1.0;

/// How often a map or a crowd has entered a tree. Each may be nearer than the one that a node has found.
static ARRIVALS: AtomicU64 = AtomicU64::new(0);

pub trait ShownWarnings {
    /// The warnings that the editor was last told of.
    fn shown_warnings(&mut self) -> &mut Vec<String>;
}

pub trait SceneNode: WithBaseField<Base = Spatial> + ShownWarnings {
    /// Others find it in this group.
    const GROUP: &str;

    fn warnings(&self) -> Vec<String>;

    fn enter(&mut self) {}

    fn exit(&mut self) {}

    /// Returns whether it needs further physics ticks.
    fn tick(&mut self) -> bool {
        false
    }

    fn node(&self) -> Gd<Node> {
        self.base().clone().upcast()
    }

    fn notified(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => {
                self.base_mut().add_to_group(&group(Self::GROUP));
                self.base_mut().set_physics_process_internal(true);
                if [map::GROUP, Crowd::GROUP].contains(&Self::GROUP) {
                    ARRIVALS.fetch_add(1, Ordering::Relaxed);
                }
                self.enter();
            }
            Notification::EXIT_TREE => self.exit(),
            Notification::INTERNAL_PHYSICS_PROCESS => {
                let _mode = igra::batch::DefaultFloatMode::enter();
                let needs_more = self.tick();
                if !is_editor() {
                    self.base_mut().set_physics_process_internal(needs_more);
                } else if Engine::singleton().get_physics_frames().is_multiple_of(WARNING_TICKS) {
                    let warnings = self.warnings();
                    if std::mem::replace(self.shown_warnings(), warnings.clone()) != warnings {
                        self.base_mut().update_configuration_warnings();
                    }
                }
            }
            _ => {}
        }
    }

    fn packed_warnings(&self) -> PackedStringArray {
        let warnings = if self.base().is_inside_tree() { self.warnings() } else { Vec::new() };
        warnings.iter().map(GString::from).collect()
    }

    fn require_tree(&self) -> Result<()> {
        ensure!(self.base().is_inside_tree(), "the node is not inside the scene tree");
        Ok(())
    }

    /// Adds a child that is not saved, and that scripts do not see. It is placed in global coordinates.
    fn add_hidden_child(&mut self, class: &str) -> Gd<Spatial> {
        let mut child: Gd<Spatial> = instantiate(class);
        child.set_as_top_level(true);
        child.add_to_group(geometry::NOT_BAKED);
        self.base_mut().add_child_ex(&child).internal(InternalMode::FRONT).done();
        child
    }

    /// Signals come after the call, when a handler may use or free any node.
    fn emit_later(&mut self, signal: &str) {
        self.base_mut().call_deferred("emit_signal", vslice![signal]);
    }

    fn shows_debug(&self, debug_enabled: bool) -> bool {
        debug_enabled || is_editor() || self.base().get_tree().is_some_and(|tree| tree.is_debugging_navigation_hint())
    }
}

/// The editor hides groups that start with an underscore.
fn group(kind: &str) -> StringName {
    format!("_igra_{kind}_{SUFFIX}").as_str().into()
}

/// In the order of the tree.
pub fn in_group(kind: &str, node: &Gd<Node>) -> Array<Gd<Node>> {
    let tree = node.is_inside_tree().then(|| node.get_tree()).flatten();
    tree.map(|mut tree| tree.get_nodes_in_group(&group(kind))).unwrap_or_default()
}

pub fn count(kind: &str, node: &Gd<Node>) -> usize {
    node.get_tree().map_or(0, |tree| tree.get_node_count_in_group(&group(kind)) as usize)
}

/// The nodes of a group that share a node's viewport.
pub fn members(kind: &str, node: &Gd<Node>) -> Vec<Gd<Node>> {
    let viewport = node.get_viewport();
    in_group(kind, node).iter_shared().filter(|other| other.get_viewport() == viewport).collect()
}

fn ancestors(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node.clone()), |node| node.get_parent())
}

/// The [`members`] but for those that `queue_free` is about to take away from a node.
pub fn lasting_members(kind: &str, node: &Gd<Node>) -> Vec<Gd<Node>> {
    let takes_only_other = |above: Gd<Node>| above.is_queued_for_deletion() && !above.is_ancestor_of(node);
    members(kind, node).into_iter().filter(|other| !ancestors(other).any(takes_only_other)).collect()
}

pub fn node_at(node: &Gd<Node>, property: &str, path: &NodePath) -> Result<Gd<Node>> {
    node.get_node_or_null(path).with_context(|| format!("`{property}` is \"{path}\", where there is no node"))
}

/// The node that a path names. With no path, the member of a group that shares the closest ancestor.
pub fn find(kind: &str, node: &Gd<Node>, property: &str, path: &NodePath) -> Result<Option<Gd<Node>>> {
    if !path.is_empty() {
        let found = node_at(node, property, path)?;
        ensure!(found.is_in_group(&group(kind)), "`{property}` names a {}, which is no Igra {kind}", found.get_class());
        return Ok(Some(found));
    }
    let members = lasting_members(kind, node);
    Ok(ancestors(node)
        .find_map(|above| members.iter().find(|&other| *other == above || above.is_ancestor_of(other)).cloned()))
}

/// Remembers what [`find`] gave, for as long as that node is in the tree, the path is the same, and none can be nearer.
#[derive(Default)]
pub struct Found(Option<(InstanceId, NodePath, u64)>);

impl Found {
    fn known(&self, path: &NodePath) -> Option<InstanceId> {
        let (id, known, arrivals) = self.0.as_ref()?;
        (known == path && (*arrivals == ARRIVALS.load(Ordering::Relaxed) || !path.is_empty())).then_some(*id)
    }

    pub fn is(&self, other: &Gd<Node>, path: &NodePath) -> bool {
        self.known(path) == Some(other.instance_id_unchecked())
    }

    pub fn get(&mut self, kind: &str, node: &Gd<Node>, property: &str, path: &NodePath) -> Result<Option<Gd<Node>>> {
        let known = self.known(path).and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        if let Some(known) = known.filter(|known| known.is_inside_tree()) {
            return Ok(Some(known));
        }
        let found = find(kind, node, property, path)?;
        self.0 = found.as_ref().map(|found| (found.instance_id(), path.clone(), ARRIVALS.load(Ordering::Relaxed)));
        Ok(found)
    }
}

/// An error as a configuration warning.
pub fn warning<T>(result: Result<T>) -> Option<String> {
    result.err().map(|error| format!("{error:#}"))
}
