//! Works out how long each array of an export is, from its neighbours in the declaration.

use crate::header::Function;

/// The arrays whose lengths their neighbours do not tell: a part of the export's name, the arrays, and their elements.
const EXCEPTIONS: &[(&str, &[&str], &str)] = &[
    ("", &["needed", "matrix", "options", "walk", "random", "gravity", "launch", "goal", "start"], "1"),
    ("frustum_planes", &["planes"], "6"),
    ("mesh_create", &["indices"], "3 * triangle_count"),
    ("navmesh_create", &["areas"], "triangle_count"),
    ("heightfield", &["heights"], "columns * rows"),
    ("heightfield", &["solid"], "columns && rows ? (columns - 1) * (rows - 1) : 0"),
    ("maze_mesh", &["positions", "normals"], "vertex_capacity"),
    ("maze_spawn_points", &["found"], "1"),
    ("would_block", &["first_cut_off"], "1"),
    ("body_fit", &["out"], "1"),
    ("aabb_bounds", &["out"], "1"),
    ("_load", &["bytes"], "size"),
    ("from_matrix", &["matrix"], "node_count * node_count"),
    ("graph_costs_from", &["costs"], "capacity"),
    ("grid_create", &["terrain"], "width * height"),
    ("game_create_tree", &["scores"], "count * players"),
    ("tree_", &["boxes", "rays"], "count * 2 * dimensions"),
    ("tree_", &["centers"], "count * dimensions"),
    ("tree_", &["planes"], "count * plane_count * (dimensions + 1)"),
    ("tree_nearest", &["neighbors"], "count * k"),
];

/// The C function `bytes_NAME`, which an `Export` describes.
pub fn function(export: &Function) -> String {
    let mut body = String::from("(void)a, (void)which, (void)dimensions; ");
    for (index, parameter) in export.parameters.iter().enumerate() {
        match &*parameter.name {
            _ if parameter.base_type != "uint32_t" || parameter.is_pointer => {}
            "dimensions" => body += &format!("dimensions = (double)a[{index}].integer; "),
            name => body += &format!("double {name} = (double)a[{index}].integer; (void){name}; "),
        }
    }
    for index in (0..export.parameters.len()).filter(|&index| export.parameters[index].is_pointer) {
        body += &format!("if (which == {index}) return {}; ", bytes(export, index));
    }
    format!("static double bytes_{}(const Value *a, int which, double dimensions) {{ {body}return 0; }}\n", export.name)
}

fn bytes(export: &Function, index: usize) -> String {
    let array = &export.parameters[index];
    let size = format!("sizeof({})", array.base_type);
    let is_listed =
        |(part, arrays, _): &&(&str, &[&str], _)| export.name.contains(part) && arrays.contains(&&*array.name);
    if let Some((.., elements)) = EXCEPTIONS.iter().rfind(is_listed) {
        return format!("({elements}) * {size}");
    }
    let number = |index: usize| export.parameters.get(index).filter(|next| !next.is_pointer).map(|next| &*next.name);
    let length = |index| number(index).filter(|name| name.ends_with("count") || name.ends_with("capacity"));
    let has_count = export.parameters.iter().any(|parameter| parameter.name == "count");
    let is_object = array.name == "out" && export.name.contains("_create");
    let otherwise = if has_count && !is_object { "count" } else { "1" };
    match number(index + 1) {
        Some(stride) if stride.ends_with("stride") => {
            let floats = if array.base_type == "float" { "dimensions" } else { "1" };
            format!("strided({}, {stride}, {floats} * {size})", length(index + 2).unwrap_or(otherwise))
        }
        _ if export.name == "igra_transform_lerp" && array.name != "weights" => format!("count * dimensions * {size}"),
        _ => format!("{} * {size}", length(index + 1).unwrap_or(otherwise)),
    }
}
