use super::*;
use igra::glam::{IVec3, Vec3};
use igra::maze::{GeometryOptions, MinimapOptions, Tile};
use igra::path::GridPlane::{Xy, Xz};

/// Each unit face that should be drawn: twice its centre, its normal, and whether it is floor.
fn visible_faces(maze: &Maze) -> Vec<([i32; 3], [i32; 3], bool)> {
    let mut faces = Vec::new();
    for cell in cells(maze) {
        let (x, z) = (2 * cell.x + 1, 2 * cell.y + 1);
        if maze.tile(cell).is_floor() {
            faces.push(([x, 0, z], [0, 1, 0], true));
        } else if maze.tile(cell) == Tile::Wall {
            faces.push(([x, 2, z], [0, 1, 0], false));
            let exposed = STEPS.into_iter().filter(|&step| maze.tile(cell + step) != Tile::Wall);
            faces.extend(exposed.map(|step| ([x + step.x, 1, z + step.y], [step.x, 0, step.y], false)));
        }
    }
    faces.sort();
    faces
}

#[test]
fn meshes_hold_each_visible_face_once_and_wind_towards_their_normals() {
    for seed in 0..2000 {
        let (maze, mut options) = (any_level(seed, 22), GeometryOptions::default());
        (options.wall_height, options.merge_faces, options.plane) =
            (1.0, seed % 3 != 0, if seed % 5 == 0 { Xy } else { Xz });
        let flat = |v: Vec3| if options.plane == Xy { Vec3::new(v.x, -v.z, v.y) } else { v }.as_ivec3();
        let (mesh, mut faces) = (maze.mesh(&options).unwrap(), Vec::new());
        for (quad, indices) in mesh.indices.chunks(6).enumerate() {
            for triangle in indices.chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[triangle[corner] as usize]);
                let [u, v, w] = [0, 1, 2].map(|corner| mesh.uvs[triangle[corner] as usize]);
                let (area, normal) = ((b - a).cross(c - a), mesh.normals[triangle[0] as usize]);
                assert!(area == normal * (w - u).perp_dot(v - u) && area.dot(normal) > 0.0);
            }
            let [a, c] = [0, 2].map(|corner| flat(mesh.positions[indices[corner] as usize]));
            let (normal, size) = (flat(mesh.normals[indices[0] as usize]), (c - a).abs().max(IVec3::ONE));
            for at in 0..size.x * size.z {
                let center = 2 * (a.min(c) + IVec3::new(at % size.x, 0, at / size.x)) + 1 - normal.abs();
                faces.push((center.to_array(), normal.to_array(), 6 * quad < mesh.floor_index_count));
            }
        }
        faces.sort();
        assert!(faces == visible_faces(&maze), "seed {seed}");
    }
}

#[test]
fn boxes_cover_each_wall_once() {
    for seed in 0..400 {
        let (maze, mut options) = (any_level(seed, 25), GeometryOptions::default());
        (options.cell_size, options.origin) = (1.5, Vec3::new(-3.0, 2.0, 7.0));
        (options.floor_thickness, options.plane) = (0.5, if seed % 3 == 0 { Xy } else { Xz });
        let (boxes, up) = (maze.boxes(&options).unwrap(), if options.plane == Xy { Vec3::NEG_Z } else { Vec3::Y });
        let holding =
            |point: Vec3| boxes.iter().filter(|b| b.min.cmplt(point).all() && b.max.cmpgt(point).all()).count();
        for cell in cells(&maze) {
            let (mut floors, mut found) = ([Vec3::ZERO], [IVec2::ZERO; 2]);
            options.cells_to_world(&[cell], &mut floors).unwrap();
            let (is_wall, [floor]) = (maze.tile(cell) == Tile::Wall, floors);
            assert_eq!((holding(floor + up), holding(floor - up * 0.25)), (is_wall.into(), 1));
            options.world_to_cells(&[floor, floor.with_x(f32::NAN)], &mut found).unwrap();
            assert_eq!(found, [cell, IVec2::MIN]);
        }
    }
}

#[test]
fn each_pixel_of_a_minimap_has_its_cells_colour() {
    for seed in 0..40 {
        let (maze, mut options, scale) = (any_level(seed, 22), MinimapOptions::default(), 1 + seed as i32 % 3);
        options.scale = scale as u32;
        let (mut pixels, route) = (vec![1; maze.minimap_size(&options).unwrap()], maze.route().unwrap());
        maze.minimap(&options, &mut pixels).unwrap();
        let width = maze.width() as i32 * scale;
        assert_eq!(pixels.len() as i32, 4 * width * maze.height() as i32 * scale);
        for (at, pixel) in (0..).zip(pixels.chunks(4)) {
            let cell = IVec2::new(at % width, at / width) / scale;
            let color = match maze.tile(cell) {
                _ if cell == route.exit => options.exit_color,
                _ if cell == route.entrance => options.entrance_color,
                Tile::Wall => options.wall_color,
                Tile::Room => options.room_color,
                Tile::Corridor => options.corridor_color,
                Tile::Door => options.door_color,
                _ => options.void_color,
            };
            assert_eq!(pixel, color.to_be_bytes());
        }
    }
}
