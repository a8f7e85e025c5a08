//! Works out how long each array of an export is, from its neighbours in the declaration.

use super::Function;

/// The arrays whose lengths their neighbours do not tell: a part of the export's name, the arrays, and their elements.
const EXCEPTIONS: &[(&str, &[&str], &str)] = &[
    ("", &["needed", "matrix", "options", "walk", "random", "gravity", "launch", "goal", "start"], "1"),
    ("crowd_approach", &["bounds", "rotation"], "1"),
    ("frustum_planes", &["planes"], "6"),
    ("mesh_create", &["indices"], "3 * triangle_count"),
    ("navmesh_create", &["areas"], "triangle_count"),
    ("navmesh_find_path_to_nearest", &["path", "chosen"], "1"),
    ("heightfield", &["heights"], "columns * rows"),
    ("heightfield", &["solid"], "columns && rows ? (columns - 1) * (rows - 1) : 0"),
    ("maze_mesh", &["positions", "normals"], "vertex_capacity"),
    ("maze_spawn_points", &["found"], "1"),
    ("would_block", &["first_cut_off"], "1"),
    ("fog_update", &["looked"], "1"),
    ("body_fit", &["out"], "1"),
    ("aabb_bounds", &["out"], "1"),
    ("_load", &["bytes"], "size"),
    ("history_keep", &["data"], "size"),
    ("history_compare", &["data"], "size"),
    ("replay_record", &["inputs"], "size"),
    ("state_info", &["bytes"], "size"),
    ("state_difference", &["ours"], "our_size"),
    ("state_difference", &["theirs"], "their_size"),
    ("from_matrix", &["matrix"], "node_count * node_count"),
    ("graph_costs_from", &["costs"], "capacity"),
    ("graph_costs_from", &["outcome"], "1"),
    ("grid_create", &["terrain"], "width * height"),
    ("game_create_tree", &["scores"], "count * players"),
    ("tree_", &["boxes", "rays"], "count * 2 * dimensions"),
    ("tree_", &["centers"], "count * dimensions"),
    ("tree_", &["planes"], "count * plane_count * (dimensions + 1)"),
    ("transform_lerp", &["from", "to", "out"], "count * dimensions"),
    ("transform_lerp_", &["from", "to", "out"], "count"),
    ("tree_nearest", &["neighbors"], "count * k"),
];

/// How much a pointer covers. The texts are C expressions of the export's integer arguments and of `dimensions`.
pub enum Length<'a> {
    Elements(&'a str),
    /// `count` runs of `each` elements, which start `stride` bytes apart.
    Strided {
        count: &'a str,
        stride: &'a str,
        each: &'a str,
    },
}

impl Function {
    /// The length of the pointer parameter at `index`.
    pub fn length(&self, index: usize) -> Length<'_> {
        let array = &self.parameters[index];
        let is_listed =
            |(part, arrays, _): &&(&str, &[&str], _)| self.name.contains(part) && arrays.contains(&&*array.name);
        if let Some((.., elements)) = EXCEPTIONS.iter().rfind(is_listed) {
            return Length::Elements(elements);
        }
        let number = |index: usize| self.parameters.get(index).filter(|next| !next.is_pointer).map(|next| &*next.name);
        let length = |index| number(index).filter(|name| name.ends_with("count") || name.ends_with("capacity"));
        let has_count = self.parameters.iter().any(|parameter| parameter.name == "count");
        let is_object = array.name == "out" && self.name.contains("_create");
        let otherwise = if has_count && !is_object { "count" } else { "1" };
        match number(index + 1) {
            Some(stride) if stride.ends_with("stride") => {
                let each = if array.base_type == "float" { "dimensions" } else { "1" };
                Length::Strided { count: length(index + 2).unwrap_or(otherwise), stride, each }
            }
            _ => Length::Elements(length(index + 1).unwrap_or(otherwise)),
        }
    }
}
