//! Collision queries and characters against parry3d and rapier3d.

mod characters;
mod meshes;
mod pairs;
mod world;

fn main() {
    let suite = igra_bench::Suite::start();
    pairs::race(&suite);
    meshes::race(&suite);
    world::race(&suite);
    characters::race(&suite);
}

fn vector(vector: impl bytemuck::Pod) -> parry3d::math::Vector {
    bytemuck::cast::<_, [f32; 3]>(vector).into()
}
