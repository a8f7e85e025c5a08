//! Enemies drift across a field, and a tower locks on to the nearest in each frame.

use igra::glam::{Mat4, Vec3};

fn main() -> igra::Result {
    let mut enemies: Vec<Vec3> = (0..1000).map(|i| Vec3::new((i * 37 % 101) as f32, 0.0, (i * 11 % 97) as f32)).collect();
    let drift = Mat4::from_translation(Vec3::new(0.5, 0.0, 0.25));
    let (mut tree, mut sum) = (igra::spatial::KdTree::new(), 0);
    for _ in 0..60 {
        igra::transform::transform_points_in_place(&drift, &mut enemies);
        tree.rebuild(&enemies, None)?;
        sum += tree.nearest_one(Vec3::new(60.0, 0.0, 60.0)).map_or(0, |target| target.id);
    }
    println!("the targets' ids add up to {sum}");
    Ok(())
}
