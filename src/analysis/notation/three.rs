//! Chains as the nodes of three.js. A node has one position, then one turn, then one scale, so a factor that comes
//! out of that order starts a group of its own.

use std::rc::Rc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::{Writer, lengths, numbers, outline};
use crate::analysis::Link;
use crate::analysis::chain::axis_name;
use crate::analysis::world::camera_node;
use crate::trace::{Draw, DrawId, Factor, Ink, NodeId, Polyhedron, Shape, Solid};

/// A node that has this can take no further factor.
const FULL: u8 = 3;

/// Where in a node's order a factor comes, and how far that has got after it.
fn place_in_node(factor: &Factor) -> (u8, u8) {
    match factor {
        Factor::Translate(_) => (0, 1),
        Factor::Rotate { .. } => (1, 2),
        Factor::Scale(_) => (2, FULL),
        _ => (0, FULL),
    }
}

impl Writer<'_> {
    /// A line for each link, which goes on from a variable called `node`.
    pub(super) fn chain_of_groups(&mut self, links: &[Link]) {
        let mut reached = FULL;
        for link in links {
            let (place, after) = place_in_node(&link.factor);
            let group = if place < reached { "node.add((node = new THREE.Group())); " } else { "" };
            let setting = self.setting("node", link);
            self.line(&format!("{group}{setting}"));
            reached = after;
        }
    }

    pub(super) fn scene_graph(&mut self) -> Result<(), String> {
        let trace = &*self.scene.trace;
        let first = trace.draws.len() - trace.visible_draws().count();
        let draws = || {
            (first as u32..).map(DrawId).zip(trace.visible_draws()).filter(|(_, draw)| draw.ink != Ink::Erase)
        };
        let chain = |draw: &Draw| self.scene.links(draw.node, camera_node(trace, draw.node));
        let chains: Vec<Vec<Link>> = draws().map(|(_, draw)| chain(draw)).collect();
        // How many draws stand in a factor's axes, or in any that are made from them.
        let mut loads: FxHashMap<NodeId, usize> = FxHashMap::default();
        chains.iter().flatten().for_each(|link| *loads.entry(link.node).or_default() += 1);

        self.line("// Give this a scene to add to.");
        if !trace.is_3d || trace.dialect.is_sketch() {
            self.line("scene.scale.y = -1; // Here y points down.");
        }
        let (mut groups, mut geometries) = (FxHashMap::<NodeId, (Rc<str>, u8)>::default(), Vec::new());
        let mut count = 0;
        for ((id, draw), links) in draws().zip(&chains) {
            let (mut group, mut reached, mut load) = (Rc::from("scene"), FULL, 0);
            for link in links {
                let made = groups.entry(link.node).or_insert_with(|| {
                    let (place, after) = place_in_node(&link.factor);
                    if place < reached || load != loads[&link.node] {
                        count += 1;
                        self.line(&format!(
                            "\nconst group{count} = new THREE.Group();\n{group}.add(group{count});"
                        ));
                        group = format!("group{count}").into();
                    }
                    let setting = self.setting(&group, link);
                    self.line(&setting);
                    (group.clone(), after)
                });
                ((group, reached), load) = (made.clone(), loads[&link.node]);
            }
            let object = self.object(draw, &mut geometries)?;
            let hierarchy = self.scene.hierarchy();
            let name = hierarchy.item_of(id).map_or("shape", |item| &hierarchy.items[item].name);
            self.line(&format!("{group}.add({object}); // @part {name}"));
        }
        Ok(())
    }

    fn setting(&mut self, node: &str, link: &Link) -> String {
        let mut three = |vector: DVec3, link| {
            (0..3).map(|axis| self.argument(link, axis, vector[axis], 1.0)).collect::<Vec<_>>().join(", ")
        };
        match link.factor {
            Factor::Translate(offset) => format!("{node}.position.set({});", three(offset, Some(link))),
            Factor::Scale(scale) => {
                format!("{node}.scale.set({});", three(scale, Some(link).filter(|link| !link.inverted)))
            }
            Factor::Rotate { radians, axis } => {
                let angle = self.argument(Some(link), 0, radians, 1.0);
                match axis_name(axis) {
                    Some(name) => format!("{node}.rotation.{name} = {angle};"),
                    None => format!(
                        "{node}.setRotationFromAxisAngle(new THREE.Vector3({}), {angle});",
                        numbers(&axis.to_array())
                    ),
                }
            }
            _ => format!(
                "{node}.matrixAutoUpdate = false; {node}.matrix.fromArray([{}]);",
                numbers(&link.factor.matrix().to_cols_array())
            ),
        }
    }

    /// A long geometry is made once, and goes by a name.
    fn object(&mut self, draw: &Draw, geometries: &mut Vec<String>) -> Result<String, String> {
        let (mut geometry, is_lines) = geometry(draw)?;
        if geometry.len() > 80 {
            let index = geometries.iter().position(|known| *known == geometry).unwrap_or(geometries.len());
            if index == geometries.len() {
                self.line(&format!("const shape{} = {geometry};", index + 1));
                geometries.push(geometry);
            }
            geometry = format!("shape{}", index + 1);
        }
        let [r, g, b, _] = self.scene.trace.colour_of(draw).0;
        let (class, material, more) = match is_lines {
            true => ("LineSegments", "LineBasic", ""),
            false if self.scene.trace.is_3d => {
                ("Mesh", "MeshLambert", ", flatShading: true, side: THREE.DoubleSide")
            }
            false => ("Mesh", "MeshBasic", ", side: THREE.DoubleSide"),
        };
        Ok(format!(
            "new THREE.{class}({geometry}, new THREE.{material}Material({{ color: 0x{r:02x}{g:02x}{b:02x}{more} }}))"
        ))
    }
}

/// With whether it is of lines.
fn geometry(draw: &Draw) -> Result<(String, bool), String> {
    let (points, is_lines): (Vec<DVec3>, bool) = match &draw.shape {
        Shape::Text { .. } | Shape::Image { .. } => {
            return Err("A frame with text or images cannot be written as three.js.".into());
        }
        Shape::Mesh { mesh, size, solid: Some(Solid::Polyhedron(Polyhedron::Cube)) }
            if !mesh.triangles.is_empty() =>
        {
            return Ok((format!("new THREE.BoxGeometry({})", lengths(&size.to_array())), false));
        }
        Shape::Mesh { mesh, size, solid: Some(Solid::Sphere { .. }) }
            if !mesh.triangles.is_empty() && size.x == size.y =>
        {
            return Ok((format!("new THREE.SphereGeometry({})", lengths(&[size.x])), false));
        }
        Shape::Mesh { mesh, size, .. } => {
            let indices = if mesh.triangles.is_empty() {
                mesh.lines.as_flattened()
            } else {
                mesh.triangles.as_flattened()
            };
            (indices.iter().map(|&index| mesh.position(index) * *size).collect(), mesh.triangles.is_empty())
        }
        flat => {
            let (lines, mut points) = (outline::flatten(&flat.outline().unwrap_or_default()), Vec::new());
            if draw.ink == Ink::Stroke {
                for line in &lines {
                    let next = line
                        .points
                        .iter()
                        .cycle()
                        .skip(1)
                        .take(line.points.len() - usize::from(!line.closed));
                    points.extend(line.points.iter().zip(next).flat_map(|(a, b)| [*a, *b]));
                }
            } else if lines.iter().map(|line| line.points.len()).sum::<usize>() > super::shape::MAX_CORNERS {
                return Err("A path has too many corners to write out.".into());
            } else {
                for piece in outline::convex_pieces(&lines, draw.ink == Ink::EvenOddFill) {
                    points.extend(piece.windows(2).skip(1).flat_map(|pair| [piece[0], pair[0], pair[1]]));
                }
            }
            (points.iter().map(|point| DVec3::new(point.x, point.y, 0.0)).collect(), draw.ink == Ink::Stroke)
        }
    };
    let numbers = lengths(&points.iter().flat_map(|point| point.to_array()).collect::<Vec<_>>());
    Ok((
        format!(
            "new THREE.BufferGeometry().setAttribute(\"position\", new THREE.Float32BufferAttribute([{numbers}], 3))"
        ),
        is_lines,
    ))
}
