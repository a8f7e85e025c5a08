//! Routes: each agent's own way to its goal. It is checked and repaired alone, so a change disturbs only the agents
//! whose routes it touches, and all searches share one budget.

mod detour;
mod flow;
mod follow;
mod holders;
mod passing_place;
mod path_search;
mod planner;
mod queues;
mod request;
mod route;
mod shaping;
mod speed_limit;
mod traffic;

pub use flow::RUN;
pub use follow::{Follower, LOOK_AHEAD, SIGHT, Standing};
pub use holders::{Holder, Holders};
pub use passing_place::{Fork, Pair, PassingSearch};
pub use planner::{Planner, Site};
pub use queues::{Job, Lane};
pub use request::{DetourTarget, Request};
pub use route::{Extent, Goal, Membership, Need, Route, Waypoint};
pub use shaping::Shaper;
