use crate::{assert_near, matrix, vector};
use igra::batch::simd::{SimdLevel, set_limit};
use igra::batch::{Strided, StridedMut};
use igra::glam::{Affine2, DVec3, Mat4, Quat, Vec2, Vec3};
use igra::random::Random;
use igra::transform::*;
use igra::{NO_ID, Outcome};
use proptest::prelude::*;
use rand_pcg::rand_core::Rng;

proptest! {
    #![proptest_config(testkit::seeded(300))]

    #[test]
    fn points_give_the_same_bits_packed_strided_and_in_place(seed: u64, count in 0..120usize, skip in 0..16usize, level in 0..3usize) {
        set_limit(SimdLevel::ALL[level]);
        let random = &mut Random::new(seed);
        let (matrix, points): (_, Vec<Vec3>) = (matrix(random), (0..count).map(|_| vector(random)).collect());
        let mut packed = vec![Vec3::NAN; skip + count];
        transform_points(&matrix, &points, &mut packed[skip..]).unwrap();
        let mut in_place = points.clone();
        transform_points_in_place(&matrix, &mut in_place);
        let mut spaced = vec![[7u8; 19]; count];
        transform_points(&matrix, &points, StridedMut::of_field(&mut spaced, 3)).unwrap();

        prop_assert_eq!(&in_place, &packed[skip..]);
        prop_assert_eq!(&in_place, &Strided::<Vec3>::of_field(&spaced, 3).iter().collect::<Vec<_>>());
        prop_assert!(spaced.iter().all(|bytes| bytes[..3] == [7; 3] && bytes[15..] == [7; 4]));
        for (image, point) in in_place.into_iter().zip(points) {
            assert_near(image, matrix.as_dmat4().transform_point3(point.as_dvec3()).as_vec3());
        }
    }

    #[test]
    fn composing_matches_the_three_steps_and_decomposing_undoes_it(seed: u64, count in 0..40usize, level in 0..3usize) {
        set_limit(SimdLevel::ALL[level]);
        let random = &mut Random::new(seed);
        let [positions, axes, mut scales] = [(); 3].map(|()| (0..count).map(|_| vector(random)).collect::<Vec<_>>());
        let rotations: Vec<Quat> = axes.into_iter().map(Quat::from_scaled_axis).collect();
        scales.iter_mut().for_each(|scale| (0..3).for_each(|axis| scale[axis] *= (random.below(5) > 0) as u8 as f32));
        let mut matrices = vec![Mat4::NAN; count];
        compose(&positions, &rotations, &scales, &mut matrices).unwrap();
        for (index, matrix) in matrices.iter().enumerate() {
            let point = vector(random);
            assert_near(matrix.project(point), rotations[index] * (scales[index] * point) + positions[index]);
            let (position, rotation, scale) = decompose(matrix);
            prop_assert!(rotation.is_normalized());
            assert_near(matrix.point(point), rotation * (scale * point) + position);

            let flat = build_2d::compose(position.truncate(), point.z, scales[index].truncate());
            let (position, angle, scale) = decompose_2d(&flat);
            prop_assert!(build_2d::compose(position, angle, scale).abs_diff_eq(flat, 1e-4));
        }
    }

    #[test]
    fn normals_stay_perpendicular_and_boxes_are_tight(seed: u64) {
        let random = &mut Random::new(seed);
        let (matrices, normal) = ([matrix(random), matrix(random)], vector(random));
        let (mut normals, mut tangents) = ([normal; 2], [Vec3::ZERO; 2]);
        transform_vectors_in_place(VectorKind::Normal, &matrices, &mut normals).unwrap();
        transform_vectors(VectorKind::Direction, &matrices, &[normal.any_orthogonal_vector(); 2], &mut tangents).unwrap();
        let min = vector(random);
        let (corners, mut bounds) = ([min, min + vector(random).abs()], [[Vec3::NAN; 2]; 2]);
        transform_boxes(&matrices, &[corners; 2], &mut bounds).unwrap();
        for (index, matrix) in matrices.iter().enumerate() {
            prop_assert!(normals[index].is_normalized() && normals[index].dot(tangents[index].normalize()).abs() < 1e-3);
            prop_assert!(normals[index].dot(matrix.direction(normal)) > 0.0);
            let images = (0..8).map(|bits| matrix.point(Vec3::from_array([0, 1, 2].map(|axis| corners[bits >> axis & 1][axis]))));
            prop_assert_eq!(bounds[index], [images.clone().reduce(Vec3::min).unwrap(), images.reduce(Vec3::max).unwrap()]);
        }
    }

    #[test]
    fn inverses_undo_at_any_scale_and_flat_matrices_have_none(seed: u64, size in prop_oneof![Just(1e-12f32), Just(1.0), Just(1e12)]) {
        let random = &mut Random::new(seed);
        let regular = Mat4::from_scale_rotation_translation(Vec3::new(size, -size, 2.0 * size), rotation::from_euler(vector(random)), vector(random) * size * 9.0);
        let mut flat = matrix(random);
        flat.z_axis = flat.x_axis * 4.0;
        let (mut inverses, mut outcomes) = ([Mat4::NAN; 3], [Outcome(9); 3]);
        invert(&[regular, flat, Mat4::NAN], &mut inverses, &mut outcomes).unwrap();
        prop_assert_eq!((outcomes, inverses[1]), ([Outcome::FOUND, Outcome::NONE, Outcome::INVALID_ITEM], Mat4::ZERO));
        let mut product = [Mat4::NAN];
        multiply(&inverses[..1], &[regular], &mut product).unwrap();
        prop_assert!(product[0].abs_diff_eq(Mat4::IDENTITY, 1e-4));
    }

    #[test]
    fn steps_move_points_as_geometry_says(seed: u64) {
        let random = &mut Random::new(seed);
        let [direction, other, pivot, point] = [(); 4].map(|()| vector(random));
        let (axis, angle) = (direction.normalize(), other.x);
        let along = (point - pivot).project_onto(axis);
        let across = point - pivot - along;
        let image = |matrix: Option<Mat4>| matrix.unwrap().point(point) - pivot;
        assert_near(image(build::scale_along(direction, 3.0, pivot)), along * 3.0 + across);
        assert_near(image(build::reflect_in_plane(direction, pivot)), across - along);
        assert_near(image(build::reflect_in_line(direction, pivot)), along - across);
        assert_near(image(Some(build::reflect_in_point(pivot))), -along - across);
        assert_near(image(build::shear(other, direction, pivot)), along + across + other * along.dot(axis));
        let turned = along + across * libm::cosf(angle) + axis.cross(across) * libm::sinf(angle);
        assert_near(image(rotation::about_axis(direction, angle).map(|rotation| build::rotate(rotation, pivot))), turned);

        assert_near(rotation::from_to(direction, other).unwrap() * axis, other.normalize());
        assert_near(rotation::from_to(direction, direction * -3.0).unwrap() * axis, -axis);
        let eye = build::look_at(pivot, pivot + direction, other).unwrap();
        assert_near(eye.point(Vec3::Z), pivot + axis);
        prop_assert!(eye.direction(Vec3::X).dot(other).abs() < 1e-3 && eye.direction(Vec3::Y).dot(other) > 0.0);

        let [direction, other, pivot, point] = [direction, other, pivot, point].map(Vec3::truncate);
        let image = |matrix: Option<Affine2>| (matrix.unwrap().point(point) - pivot).extend(0.0);
        let along = (point - pivot).project_onto(direction);
        assert_near(image(build_2d::reflect_in_line(direction, pivot)), (along * 2.0 - (point - pivot)).extend(0.0));
        assert_near(image(Some(build_2d::rotate(angle, pivot))), Vec2::from_angle(angle).rotate(point - pivot).extend(0.0));
        let turn = build_2d::rotate(build_2d::angle_from_to(direction, other).unwrap(), Vec2::ZERO);
        assert_near(turn.direction(direction.normalize()).extend(0.0), other.normalize().extend(0.0));
        assert_near(turn.inverted().unwrap().normal(other).extend(0.0), direction.normalize().extend(0.0));
    }

    #[test]
    fn euler_angles_round_trip_and_slerp_is_steady(seed: u64, pitch in prop_oneof![-4.0..4.0f32, Just(std::f32::consts::FRAC_PI_2), Just(6e-6 - std::f32::consts::FRAC_PI_2)]) {
        let random = &mut Random::new(seed);
        let (from, point) = (rotation::from_euler(vector(random).with_x(pitch)), vector(random));
        assert_near(rotation::from_euler(rotation::to_euler(from)) * point, from * point);

        let (spin, weight) = (random.direction() * random.range(0.0, 3.0), random.range(-1.0, 2.0));
        let to = -rotation::turn(from, spin, 1.0);
        assert_near(slerp(from, to, weight) * point, rotation::turn(from, spin, weight) * point);
        assert_near(lerp_rotation(from, to, 0.5) * point, slerp(from, to, 0.5) * point);
        prop_assert_eq!([0.0, 1.0].map(|weight| lerp(point.x, spin.y, weight)), [point.x, spin.y]);
        prop_assert!((lerp_angle(3.0, -3.0, 0.5) - std::f32::consts::PI).abs() < 1e-6);
    }

    #[test]
    fn a_hierarchy_in_any_order_matches_climbing_to_the_root(seed: u64, count in 0..60u32, shuffled: bool) {
        let random = &mut Random::new(seed);
        let mut order: Vec<u32> = (0..count).collect();
        if shuffled {
            random.shuffle(&mut order);
        }
        let mut parents = vec![NO_ID; order.len()];
        for rank in (1..count).filter(|rank| rank % 7 != 0) {
            parents[order[rank as usize] as usize] = order[random.below(rank) as usize];
        }
        let locals: Vec<Mat4> = order.iter().map(|_| build::rotate(rotation::from_euler(vector(random)), random.direction())).collect();
        let mut world = vec![Mat4::NAN; locals.len()];
        world_matrices(&locals, &parents, &mut world).unwrap();
        for (node, world) in world.iter().enumerate() {
            let chain = std::iter::successors(Some(node), |&node| (parents[node] != NO_ID).then(|| parents[node] as usize));
            let expected = chain.fold(DVec3::ONE, |point, node| locals[node].as_dmat4().transform_point3(point));
            assert_near(world.point(Vec3::ONE), expected.as_vec3());
        }
    }

    #[test]
    fn random_numbers_are_the_published_pcg32(seed: u64, stream: u64) {
        let (mut ours, mut theirs) = (Random::with_stream(seed, stream), rand_pcg::Pcg32::new(seed, stream));
        for _ in 0..20 {
            prop_assert_eq!((ours.next_u32(), ours.next_u64()), (theirs.next_u32(), theirs.next_u64()));
        }
    }
}

#[test]
fn random_ranges_and_directions_are_even() {
    let (mut random, mut thirds, mut sum) = (Random::new(1), [0; 3], Vec3::ZERO);
    for _ in 0..30_000 {
        // Taking a remainder would favour the first third twice over.
        thirds[(random.below(3 << 30) >> 30) as usize] += 1;
        let direction = random.direction();
        sum += direction + direction * direction;
    }
    assert!(thirds.iter().all(|count| (9700..10_300).contains(count)), "{thirds:?}");
    assert!((sum / 30_000.0).abs_diff_eq(Vec3::splat(1.0 / 3.0), 0.015), "{sum}");
}

#[test]
fn a_hierarchy_may_be_100000_deep_but_not_circular() {
    let mut parents: Vec<u32> = (1..100_000).chain([NO_ID]).collect();
    let (locals, mut world) = (vec![build_2d::translate(Vec2::X); parents.len()], vec![Affine2::ZERO; parents.len()]);
    world_matrices(&locals, &parents, &mut world).unwrap();
    assert_eq!(world[0].translation.x, 100_000.0);

    let before = world.clone();
    for (parent, message) in
        [(500, "makes node 99999 its own ancestor"), (100_000, "is 100000, but there are 100000 nodes")]
    {
        parents[99_999] = parent;
        assert_eq!(
            world_matrices(&locals, &parents, &mut world).unwrap_err().to_string(),
            format!("`parents[99999]` {message}")
        );
    }
    assert_eq!(world, before);
}
