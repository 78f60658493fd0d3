//! Laws of the tree, on seeded random models that are written in several styles.

use std::fmt::Write;

use hingebook::analysis::Scene;
use hingebook::runtime::FRAME_BUDGET;
use hingebook::trace::{LinkKind, Pose};

use crate::support::{open, pose, random_listing, scene};

const MODELS: u64 = 12;

/// A bar along x that turns about a point of its parent's.
struct Bone {
    parent: Option<usize>,
    pivot: (u32, u32),
    length: u32,
    /// The root may stand still.
    has_joint: bool,
    /// A second shape that is fixed to it.
    has_badge: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Pushes,
    Functions,
    /// Each transform is taken back by its inverse.
    Inverses,
    /// Each part's chain is worked out from the root.
    Afresh,
    /// One recursive function walks the model as data.
    Data,
}

const STYLES: [Style; 5] = [Style::Pushes, Style::Functions, Style::Inverses, Style::Afresh, Style::Data];

/// All that must make no difference to the links.
#[derive(Clone, Copy)]
struct Wording {
    stems: [&'static str; 7],
    comments: bool,
    colours: bool,
}

const PLAIN: Wording =
    Wording { stems: ["p", "q", "r", "s", "u", "v", "w"], comments: false, colours: false };

/// Names that suggest some other tree.
const MISLEADING: Wording =
    Wording { stems: ["floor", "eye", "sky", "leg", "body", "orbit", "sun"], comments: true, colours: true };

struct Writer<'a> {
    bones: &'a [Bone],
    style: Style,
    is_3d: bool,
    wording: Wording,
}

/// In depth-first order, which is the order that every style draws in.
fn random_model(seed: u64) -> Vec<Bone> {
    let mut random = fastrand::Rng::with_seed(seed);
    let has_joint = random.bool();
    let mut bones = vec![Bone { parent: None, pivot: (250, 300), length: 90, has_joint, has_badge: false }];
    let mut path = vec![0];
    for index in 1..random.usize(3..8) {
        path.truncate(random.usize(1..=path.len()));
        let parent = path[path.len() - 1];
        let pivot = (random.u32(1..=bones[parent].length), random.u32(0..5));
        let (length, has_badge) = (random.u32(30..80), random.bool());
        bones.push(Bone { parent: Some(parent), pivot, length, has_joint: true, has_badge });
        path.push(index);
    }
    bones
}

/// Each part's parent and link, as the model means them.
fn meant(bones: &[Bone]) -> Vec<(Option<usize>, Option<LinkKind>)> {
    let (mut links, mut part_of) = (Vec::new(), Vec::new());
    for bone in bones {
        part_of.push(links.len());
        links.push((bone.parent.map(|parent| part_of[parent]), bone.parent.map(|_| LinkKind::Joint)));
        if bone.has_badge {
            links.push((Some(links.len() - 1), Some(LinkKind::Code)));
        }
    }
    links
}

fn found(scene: &Scene) -> Vec<(Option<usize>, Option<LinkKind>)> {
    scene.hierarchy().items.iter().map(|item| (item.parent, item.link)).collect()
}

impl Writer<'_> {
    fn listing(&self) -> String {
        self.declarations() + &self.drawing()
    }

    fn whole_program(&self) -> String {
        let (declarations, drawing) = (self.declarations(), self.drawing());
        if self.is_3d {
            let start = "glutCreateWindow('m'); glutDisplayFunc(display); glutMainLoop();";
            return format!("{declarations}function display() {{\nglLoadIdentity();\n{drawing}}}\n{start}");
        }
        format!(
            "<canvas width=600 height=600></canvas><script>
            const ctx = document.querySelector('canvas').getContext('2d');
            {declarations}function frame() {{ ctx.reset();\n{drawing}requestAnimationFrame(frame); }}
            frame();</script>"
        )
    }

    fn declarations(&self) -> String {
        let mut code = String::new();
        for index in 0..self.bones.len() {
            writeln!(code, "let {} = 0.{};", self.angle(index), index + 1).unwrap();
            if self.style == Style::Functions {
                writeln!(code, "function {}() {{\n{}}}", self.wording.stems[index], self.subtree(index))
                    .unwrap();
            }
        }
        code
    }

    fn drawing(&self) -> String {
        let [push, pop] = self.push_and_pop();
        match self.style {
            Style::Functions => format!("{}();\n", self.wording.stems[0]),
            Style::Data => format!(
                "function walk(node) {{\n{push}{}{}node.paint();\nfor (const child of node.children) walk(child);\n{pop}}}\nwalk({});\n",
                self.translate("node.x", "node.y"),
                self.rotate("node.turn"),
                self.literal(0)
            ),
            _ => self.subtree(0),
        }
    }

    fn subtree(&self, index: usize) -> String {
        let [push, pop] = self.push_and_pop();
        let child = |child: usize| match self.style {
            Style::Functions => format!("{}();\n", self.wording.stems[child]),
            _ => self.subtree(child),
        };
        let (children, shapes): (String, _) = (self.children(index).map(child).collect(), self.shapes(index));
        match self.style {
            Style::Inverses => {
                let (x, y) = self.bones[index].pivot;
                let turn_back = self.turn(index, "-");
                let move_back = self.translate(&format!("-{x}"), &format!("-{y}"));
                format!("{}{shapes}{children}{turn_back}{move_back}", self.place(index))
            }
            Style::Afresh => {
                let lineage = std::iter::successors(Some(index), |&bone| self.bones[bone].parent);
                let chain = lineage.fold(String::new(), |rest, bone| self.place(bone) + &rest);
                format!("{push}{chain}{shapes}{pop}{children}")
            }
            _ => format!("{push}{}{shapes}{children}{pop}", self.place(index)),
        }
    }

    fn literal(&self, index: usize) -> String {
        let Bone { pivot: (x, y), has_joint, .. } = self.bones[index];
        let turn = if has_joint { self.angle(index) } else { "0".into() };
        let children: Vec<String> = self.children(index).map(|child| self.literal(child)).collect();
        let (shapes, children) = (self.shapes(index), children.join(", "));
        format!("{{ x: {x}, y: {y}, turn: {turn}, paint() {{\n{shapes}}}, children: [{children}] }}")
    }

    fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        (0..self.bones.len()).filter(move |&child| self.bones[child].parent == Some(index))
    }

    fn shapes(&self, index: usize) -> String {
        let bone = &self.bones[index];
        let badge = if bone.has_badge { self.bar(index + 1, 12) } else { String::new() };
        self.bar(index, bone.length) + &badge
    }

    fn bar(&self, index: usize, length: u32) -> String {
        let (name, mut code) = (self.wording.stems[index % 7], String::new());
        if self.wording.comments {
            code +=
                &if index.is_multiple_of(2) { format!("// {name}\n") } else { format!("// @part {name}\n") };
        }
        if self.is_3d {
            let colour =
                if self.wording.colours { format!("glColor3f(0.{index}, 1, 0);") } else { String::new() };
            let sizing = format!("glTranslatef({length} / 2, 0, 0); glScalef({length}, 10, 10);");
            return code + &format!("{colour} glPushMatrix(); {sizing} glutSolidCube(1); glPopMatrix();\n");
        }
        let colour =
            if self.wording.colours { format!("ctx.fillStyle = '#{index}c0';") } else { String::new() };
        code + &format!("{colour} ctx.fillRect(0, -5, {length}, 10);\n")
    }

    fn place(&self, index: usize) -> String {
        let (x, y) = self.bones[index].pivot;
        self.translate(&x.to_string(), &y.to_string()) + &self.turn(index, "")
    }

    fn turn(&self, index: usize, sign: &str) -> String {
        if self.bones[index].has_joint {
            self.rotate(&format!("{sign}{}", self.angle(index)))
        } else {
            String::new()
        }
    }

    fn angle(&self, index: usize) -> String {
        format!("{}Speed", self.wording.stems[index])
    }

    fn translate(&self, x: &str, y: &str) -> String {
        if self.is_3d {
            format!("glTranslatef({x}, {y}, 0);\n")
        } else {
            format!("ctx.translate({x}, {y});\n")
        }
    }

    fn rotate(&self, angle: &str) -> String {
        if self.is_3d { format!("glRotatef({angle}, 0, 0, 1);\n") } else { format!("ctx.rotate({angle});\n") }
    }

    fn push_and_pop(&self) -> [&'static str; 2] {
        if self.is_3d {
            ["glPushMatrix();\n", "glPopMatrix();\n"]
        } else {
            ["ctx.save();\n", "ctx.restore();\n"]
        }
    }
}

fn each_model(check: impl Fn(Writer)) {
    for seed in 0..MODELS {
        let bones = random_model(seed);
        for style in STYLES {
            check(Writer { bones: &bones, style, is_3d: seed % 2 == 1, wording: PLAIN });
        }
    }
}

/// Moves each of the program's own joints, and returns how many links had their parent turned.
fn assert_children_follow(code: &str) -> usize {
    let (mut session, mut turned) = (open(code), 0);
    let rest = session.frame(&Pose::new(), 0.0, FRAME_BUDGET);
    let scene = Scene::new(&mut session, rest.clone(), &Pose::new(), 0.0, None);
    let items = &scene.hierarchy().items;
    for joint in scene.structure.joints.iter().filter(|joint| !joint.is_added) {
        let moved = session.frame(&pose(&[(&joint.name, joint.start + 0.7)]), 0.0, FRAME_BUDGET);
        let moves =
            |item: usize| !rest.matrix(items[item].node).abs_diff_eq(moved.matrix(items[item].node), 1e-7);
        for child in (0..items.len()).filter(|&child| items[child].parent.is_some_and(moves)) {
            assert!(moves(child), "`{}` leaves item {child} behind in\n{code}", joint.name);
            turned += 1;
        }
    }
    turned
}

#[test]
fn a_model_has_its_own_tree_in_every_style() {
    each_model(|writer| {
        assert_eq!(found(&scene(&writer.listing())), meant(writer.bones), "{}", writer.listing())
    });
}

#[test]
fn whatever_turns_a_parent_turns_its_children() {
    each_model(|writer| _ = assert_children_follow(&writer.listing()));
    let turned: usize =
        (0..300).map(|seed| assert_children_follow(&random_listing(seed, seed % 2 == 1))).sum();
    assert!(turned > 300, "only {turned} links were put to the test");
}

#[test]
fn renaming_commenting_or_recolouring_changes_no_link() {
    each_model(|writer| {
        let reworded = Writer { wording: MISLEADING, ..writer };
        assert_eq!(
            found(&scene(&reworded.listing())),
            found(&scene(&writer.listing())),
            "{}",
            reworded.listing()
        );
        assert_eq!(
            found(&scene(&reworded.whole_program())),
            meant(writer.bones),
            "{}",
            reworded.whole_program()
        );
    });
}

#[test]
fn a_listing_has_the_same_tree_inside_a_page() {
    each_model(|writer| {
        let page = scene(&writer.whole_program());
        assert!(!page.trace.is_listing);
        assert_eq!(found(&page), found(&scene(&writer.listing())), "{}", writer.whole_program());
    });
    for seed in 0..40 {
        let (angles, listing) = ("let a = 0.3, b = 0.5;\n", random_listing(seed, false));
        let page = format!(
            "<canvas width=600 height=600></canvas><script>
            const ctx = document.querySelector('canvas').getContext('2d');
            {angles}function frame() {{ ctx.reset();\n{listing}requestAnimationFrame(frame); }}
            frame();</script>"
        );
        assert_eq!(found(&scene(&page)), found(&scene(&format!("{angles}{listing}"))), "{page}");
    }
}
