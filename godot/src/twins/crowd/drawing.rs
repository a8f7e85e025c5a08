//! Draws a crowd through one MultiMesh, in which an agent's id is its instance.

use super::overlay::{self, Overlay};
use super::*;
use godot::classes::Mesh;

#[derive(Default)]
pub struct Drawing {
    /// By id.
    colors: Vec<Color>,
    instance: Option<Gd<Spatial>>,
    multimesh: Option<Gd<Resource>>,
    /// The crowd's own mesh and texture that are being drawn, and the mesh that stands for them.
    look: Option<([Option<InstanceId>; 2], Gd<Mesh>)>,
}

impl Drawing {
    pub fn set_color(&mut self, ids: &[u32], color: Color) {
        let needed = ids.iter().max().map_or(0, |&id| id as usize + 1);
        self.colors.resize(needed.max(self.colors.len()), Color::WHITE);
        ids.iter().for_each(|&id| self.colors[id as usize] = color);
    }

    fn multimesh(&mut self) -> Gd<Resource> {
        let new = || {
            let multimesh: Gd<Resource> = instantiate("MultiMesh");
            multimesh.write("transform_format", MULTIMESH_FORMAT);
            multimesh.write("use_colors", true);
            multimesh
        };
        self.multimesh.get_or_insert_with(new).clone()
    }
}

impl Crowd {
    pub fn draw(&mut self) -> Result<()> {
        let revision = self.shows_debug(self.debug_enabled).then_some(self.steps);
        Overlay::show(
            self,
            |this| &mut this.overlay,
            revision,
            |this, sketch| {
                let Some((crowd, _)) = &this.crowd else { return };
                for path in live_ids(crowd).filter_map(|id| crowd.path(id).ok()) {
                    let points = path.map(|step| this.frame.transform_point3(step.point));
                    points.clone().zip(points.skip(1)).for_each(|ends| sketch.line(ends.into(), overlay::ROUTE));
                }
            },
        );
        let count = self.crowd.as_ref().filter(|_| self.draw_agents).map_or(0, |(crowd, _)| crowd.id_count());
        if count > self.members.len() {
            self.draw_instances(count)
        } else {
            self.drawing.multimesh.iter().for_each(|multimesh| multimesh.write("visible_instance_count", 0));
            Ok(())
        }
    }

    /// Makes the instance, and gives it the crowd's look.
    fn dress(&mut self, multimesh: &Gd<Resource>) -> Gd<Mesh> {
        let instance = self.drawing.instance.take().filter(Gd::is_instance_valid).unwrap_or_else(|| {
            let instance = self.add_hidden_child(MULTIMESH_INSTANCE_CLASS);
            instance.write("multimesh", multimesh.clone());
            self.drawing.look = None;
            instance
        });
        let wanted = [self.mesh.as_ref().map(Gd::instance_id), agent_texture(self).map(Gd::instance_id)];
        let look = self.drawing.look.take().filter(|(shown, _)| *shown == wanted).unwrap_or_else(|| {
            let mesh = self.mesh.clone().unwrap_or_else(|| plain_agent(agent_texture(self)));
            multimesh.write("mesh", mesh.clone());
            instance.write("texture", agent_texture(self).cloned());
            (wanted, mesh)
        });
        self.drawing.instance = Some(instance);
        self.drawing.look.insert(look).1.clone()
    }

    fn draw_instances(&mut self, count: usize) -> Result<()> {
        const STRIDE: usize = TRANSFORM_FLOATS + 4;
        let multimesh = self.drawing.multimesh();
        let bounds = self.dress(&multimesh).get_aabb();
        let width = Some(bounds.size.x).filter(|&width| width > 0.0);
        let (width, to_feet) = (width.unwrap_or(1.0), -HEIGHT_AXIS * bounds.position.y);

        // A MultiMesh is made anew when its size changes, so that grows by doubling.
        let capacity = count.next_power_of_two();
        let mut buffer = PackedFloat32Array::new();
        buffer.resize(capacity * STRIDE);
        buffer.as_mut_slice().fill(0.0);
        let (instances, Some((crowd, _))) = (buffer.as_mut_slice(), &self.crowd) else { return Ok(()) };
        for id in live_ids(crowd).filter(|id| !self.members.contains_key(id)) {
            let agent = crowd.settings(id)?;
            let facing =
                if self.turn_agents { self.frame.transform_vector3(crowd.details(id)?.facing) } else { Vec3::ZERO };
            let scale = 2.0 * agent.radius / width;
            let origin = self.frame.transform_point3(agent.position) + to_feet * scale;
            let (transform, color) = instances[id as usize * STRIDE..][..STRIDE].split_at_mut(TRANSFORM_FLOATS);
            transforms::write_rows(&Affine3A::from_mat3_translation(looking_along(facing) * scale, origin), transform);
            let Color { r, g, b, a } = self.drawing.colors.get(id as usize).copied().unwrap_or(Color::WHITE);
            color.copy_from_slice(&[r, g, b, a]);
        }
        if multimesh.read::<i64>("instance_count") != capacity as i64 {
            multimesh.write("visible_instance_count", 0);
            multimesh.write("instance_count", capacity as i64);
        }
        multimesh.write("visible_instance_count", count as i64);
        multimesh.write("buffer", buffer);
        self.drawing.instance.iter_mut().for_each(show_moved_instances);
        Ok(())
    }
}

#[godot_api(secondary)]
impl Crowd {
    /// The MultiMesh that draws the agents. An agent's id is its instance, and a free id has no size.
    #[func]
    fn get_multimesh(&mut self) -> Variant {
        self.drawing.multimesh().to_variant()
    }
}
