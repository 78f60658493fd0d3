//! Images on 3D shapes. The tests in tests/browser/real-* compare their pictures with the real ones.

use std::rc::Rc;

use glam::DVec2;
use hingebook::analysis::Scene;
use hingebook::program::Source;
use hingebook::render::{Picture, View, Viewpoint, thumbnail};
use hingebook::runtime::{FRAME_BUDGET, Session};
use hingebook::trace::{Bitmap, Code, Colour, Pose};

use crate::support::{open, pose, problems, trace};

const PAPER: Colour = Colour([9, 9, 9, 255]);

/// The colours at the left and at the right of a program's picture, whose image is red and then clear.
fn halves(code: &str) -> [[u8; 4]; 2] {
    let mut source = Source::new(code);
    let file = thumbnail::png(&[255, 0, 0, 255, 0, 0, 255, 0], DVec2::new(2.0, 1.0));
    source.images.insert("map.png".into(), Rc::new(Bitmap::decode(file).unwrap()));
    let mut session = Session::open(source).unwrap();
    let frame = session.frame(&Pose::new(), 0.0, FRAME_BUDGET);
    assert_eq!(problems(&frame), []);
    let scene = Scene::new(&mut session, frame, &Pose::new(), 0.0, None);
    let view = View::new(&scene, scene.world.bounds(&scene.trace), &Viewpoint::default(), DVec2::splat(40.0));
    let pixels = thumbnail::paint(&Picture::plain(&scene, PAPER), &view);
    [14, 26].map(|x| pixels.as_chunks().0[20 * 40 + x])
}

fn glut(loading: &str) -> String {
    format!(
        "#include <GL/glut.h>\n#include \"stb_image.h\"\nfloat turn = 0;
        void show() {{ glRotatef(turn, 0, 0, 1); glBegin(GL_QUADS); glTexCoord2f(0, 0); glVertex2f(-1, -1); glVertex2f(-1, 1);
            glTexCoord2f(1, 0); glVertex2f(1, 1); glVertex2f(1, -1); glEnd(); }}
        int main() {{ glutCreateWindow(\"\"); glEnable(GL_TEXTURE_2D); glEnable(GL_BLEND);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
            {loading}\nglutDisplayFunc(show); glutMainLoop(); }}"
    )
}

#[test]
fn a_supplied_image_colours_a_shape_and_a_clear_texel_is_left_out() {
    let give = "glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, w, h, 0, GL_RGBA, GL_UNSIGNED_BYTE, data);";
    for code in [
        "let map; function preload() { map = loadImage('map.png'); } function setup() { createCanvas(90, 90, WEBGL); }
        function draw() { noStroke(); texture(map); plane(90); }"
            .to_owned(),
        glut(&format!(
            "int w, h, n; unsigned char *data = stbi_load(\"map.png\", &w, &h, &n, 0); if (data) {give} stbi_image_free(data);"
        )),
        glut("glBindTexture(GL_TEXTURE_2D, SOIL_load_OGL_texture(\"map.png\", SOIL_LOAD_AUTO, SOIL_CREATE_NEW_ID, SOIL_FLAG_INVERT_Y));"),
        glut(&format!(
            "int w = 2, h = 1; GLubyte *data = (GLubyte *) calloc(8, 1); data[0] = data[3] = data[6] = 255; {give}"
        )),
    ] {
        assert_eq!(halves(&code), [[255, 0, 0, 255], PAPER.0], "{code}");
    }
}

#[test]
fn a_missing_image_costs_one_warning() {
    let frame = trace(
        "let map; function setup() { createCanvas(9, 9, WEBGL); map = loadImage('gone.jpg'); }
        function draw() { texture(map); sphere(2); texture(map); box(2); }",
    );
    assert_eq!((problems(&frame), frame.draws.len()), (vec![(Code::Unsupported, 2)], 2));
}

#[test]
fn a_replay_makes_the_same_image_so_that_it_is_uploaded_once() {
    let mut session = open(&glut(
        "GLubyte data[] = {1, 2, 3}; glTexImage2D(GL_TEXTURE_2D, 0, 3, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, data);",
    ));
    let [first, second] = [10.0, 20.0].map(|turn| {
        let frame = session.frame(&pose(&[("turn", turn)]), 0.0, FRAME_BUDGET);
        frame.style_of(&frame.draws[0]).finish.colour_map.clone().unwrap().image
    });
    assert!(Rc::ptr_eq(&first, &second));
}

#[test]
fn a_huge_image_keeps_its_size_and_fewer_texels() {
    let image = Bitmap::decode(thumbnail::png(&[200; 4 * 8000 * 2], DVec2::new(8000.0, 2.0))).unwrap();
    let texels = image.texels.unwrap();
    assert_eq!((image.width, texels.width, texels.height, texels.rgba[0]), (8000, 4000, 1, 200));
}
