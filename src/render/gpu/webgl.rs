//! Carries out a plan with WebGL2. `build.rs` translates the shader.

use std::rc::Rc;

use web_sys::{
    WebGl2RenderingContext as Gl, WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlRenderbuffer,
    WebGlTexture, WebGlVertexArrayObject,
};
use wgpu::{VertexAttribute, VertexFormat};

use super::Pixels;
use super::batch::{Instance, Vertex};
use super::plan::{CAMERA_BYTES, Planner, SAMPLES};
use crate::render::texels::{self, PerImage};
use crate::render::{Picture, View};
use crate::trace::{ColourMap, Texels};

const SHADERS: [(u32, &str); 2] = [
    (Gl::VERTEX_SHADER, include_str!(concat!(env!("OUT_DIR"), "/place.glsl"))),
    (Gl::FRAGMENT_SHADER, include_str!(concat!(env!("OUT_DIR"), "/shade.glsl"))),
];

pub struct Renderer {
    gl: Gl,
    planner: Planner,
    largest: u32,
    program: WebGlProgram,
    camera: WebGlBuffer,
    instances: WebGlBuffer,
    geometries: [Buffers; 2],
    maps: PerImage<Texture>,
    /// It stands in for no map, and for one that is not yet decoded.
    white: Texture,
    /// With several samples to a pixel, and with one.
    sampled: WebGlFramebuffer,
    resolved: WebGlFramebuffer,
    /// The colour and the depth of the first, and the colour of the second.
    storage: [WebGlRenderbuffer; 3],
    size: [i32; 2],
}

struct Buffers {
    layout: WebGlVertexArrayObject,
    vertices: WebGlBuffer,
    indices: WebGlBuffer,
}

struct Texture(Gl, WebGlTexture);

/// The latest picture that a renderer has painted.
pub struct Painted {
    gl: Gl,
    frame: WebGlFramebuffer,
    size: [i32; 2],
}

impl Renderer {
    /// Fails only if the context has been lost.
    pub fn new(gl: &Gl) -> Option<Self> {
        let program = gl.create_program()?;
        for (stage, source) in SHADERS {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(&shader, source);
            gl.compile_shader(&shader);
            gl.attach_shader(&program, &shader);
        }
        // Each stage has its own block for the camera, and both start out bound to point 0.
        gl.link_program(&program);
        let camera = gl.create_buffer()?;
        gl.bind_buffer(Gl::UNIFORM_BUFFER, Some(&camera));
        gl.buffer_data_with_i32(Gl::UNIFORM_BUFFER, CAMERA_BYTES as i32, Gl::DYNAMIC_DRAW);
        Some(Self {
            gl: gl.clone(),
            planner: Planner::default(),
            largest: gl.get_parameter(Gl::MAX_RENDERBUFFER_SIZE).ok()?.as_f64()? as u32,
            program,
            camera,
            instances: gl.create_buffer()?,
            geometries: [Buffers::new(gl)?, Buffers::new(gl)?],
            maps: PerImage::new(),
            white: Texture::new(gl, Rc::new(Texels::white()))?,
            sampled: gl.create_framebuffer()?,
            resolved: gl.create_framebuffer()?,
            storage: [gl.create_renderbuffer()?, gl.create_renderbuffer()?, gl.create_renderbuffer()?],
            size: [0; 2],
        })
    }

    /// The picture is gamma-encoded, and has its top row first.
    pub fn paint(&mut self, picture: &Picture, view: &View, pixels_per_point: f64) -> Painted {
        let plan = self.planner.plan(picture, view, pixels_per_point, self.largest);
        self.resize(plan.size.map(|side| side as i32));
        let (gl, [width, height]) = (&self.gl, self.size);
        for (buffers, geometry) in self.geometries.iter().zip(&plan.geometries) {
            let Some(geometry) = geometry else { continue };
            gl.bind_vertex_array(Some(&buffers.layout));
            fill(gl, Gl::ARRAY_BUFFER, &buffers.vertices, bytemuck::cast_slice(&geometry.vertices));
            fill(gl, Gl::ELEMENT_ARRAY_BUFFER, &buffers.indices, bytemuck::cast_slice(&geometry.indices));
        }
        let bytes: usize = plan.calls.iter().map(|call| size_of_val(&call.instances[..])).sum();
        gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&self.instances));
        gl.buffer_data_with_i32(Gl::ARRAY_BUFFER, bytes as i32, Gl::DYNAMIC_DRAW);
        let mut offset = 0;
        for instances in plan.calls.iter().map(|call| bytemuck::cast_slice(&call.instances)) {
            gl.buffer_sub_data_with_i32_and_u8_array(Gl::ARRAY_BUFFER, offset, instances);
            offset += instances.len() as i32;
        }
        gl.bind_buffer_base(Gl::UNIFORM_BUFFER, 0, Some(&self.camera));
        gl.buffer_sub_data_with_i32_and_u8_array(Gl::UNIFORM_BUFFER, 0, bytemuck::cast_slice(&plan.camera));

        self.begin(plan.paper.map(|channel| channel as f32));
        let mut first = 0;
        for call in plan.calls {
            gl.bind_vertex_array(Some(&self.geometries[call.geometry].layout));
            point::<Instance>(gl, &Instance::ATTRIBUTES, first);
            first += call.instances.len() as u32;
            let map = call.colour_map.as_ref();
            let upload = |map: &ColourMap| Texture::new(gl, texels::of(&map.image)?);
            match map.and_then(|map| Some((map, self.maps.get(&map.image, || upload(map))?))) {
                Some((map, texture)) => texture.bind(map),
                None => gl.bind_texture(Gl::TEXTURE_2D, Some(&self.white.1)),
            }
            gl.depth_mask(call.writes_depth);
            gl.draw_elements_instanced_with_i32(
                Gl::TRIANGLES,
                call.indices.len() as i32,
                Gl::UNSIGNED_INT,
                call.indices.start as i32 * size_of::<u32>() as i32,
                call.instances.len() as i32,
            );
        }
        gl.bind_vertex_array(None);
        gl.bind_framebuffer(Gl::DRAW_FRAMEBUFFER, Some(&self.resolved));
        gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, Gl::COLOR_BUFFER_BIT, Gl::NEAREST);
        gl.bind_framebuffer(Gl::FRAMEBUFFER, None);
        Painted { gl: gl.clone(), frame: self.resolved.clone(), size: self.size }
    }

    fn begin(&self, [r, g, b, a]: [f32; 4]) {
        let gl = &self.gl;
        gl.bind_framebuffer(Gl::FRAMEBUFFER, Some(&self.sampled));
        gl.viewport(0, 0, self.size[0], self.size[1]);
        gl.use_program(Some(&self.program));
        gl.active_texture(Gl::TEXTURE0);
        // The translated shader turns the picture upside down, and with it the faces' winding.
        gl.front_face(Gl::CW);
        gl.disable(Gl::SCISSOR_TEST);
        gl.enable(Gl::DEPTH_TEST);
        gl.depth_func(Gl::LEQUAL);
        gl.depth_mask(true);
        gl.enable(Gl::BLEND);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        gl.clear_color(r, g, b, a);
        gl.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);
    }

    fn resize(&mut self, size: [i32; 2]) {
        if std::mem::replace(&mut self.size, size) == size {
            return;
        }
        let gl = &self.gl;
        let attachments = [
            (&self.sampled, Gl::COLOR_ATTACHMENT0, Gl::RGBA8, SAMPLES),
            (&self.sampled, Gl::DEPTH_ATTACHMENT, Gl::DEPTH_COMPONENT24, SAMPLES),
            (&self.resolved, Gl::COLOR_ATTACHMENT0, Gl::RGBA8, 0),
        ];
        for (storage, (frame, place, format, samples)) in self.storage.iter().zip(attachments) {
            gl.bind_renderbuffer(Gl::RENDERBUFFER, Some(storage));
            gl.renderbuffer_storage_multisample(Gl::RENDERBUFFER, samples as i32, format, size[0], size[1]);
            gl.bind_framebuffer(Gl::FRAMEBUFFER, Some(frame));
            gl.framebuffer_renderbuffer(Gl::FRAMEBUFFER, place, Gl::RENDERBUFFER, Some(storage));
        }
    }
}

/// The garbage collector would free these too, but it cannot tell how large they are.
impl Drop for Renderer {
    fn drop(&mut self) {
        self.storage.iter().for_each(|storage| self.gl.delete_renderbuffer(Some(storage)));
    }
}

impl Texture {
    fn new(gl: &Gl, texels: Rc<Texels>) -> Option<Self> {
        let texture = Self(gl.clone(), gl.create_texture()?);
        gl.bind_texture(Gl::TEXTURE_2D, Some(&texture.1));
        gl.tex_image_2d_with_i32_and_i32_and_i32_and_format_and_type_and_opt_u8_array(
            Gl::TEXTURE_2D,
            0,
            Gl::RGBA8 as i32,
            texels.width as i32,
            texels.height as i32,
            0,
            Gl::RGBA,
            Gl::UNSIGNED_BYTE,
            Some(&texels.rgba),
        )
        .ok()?;
        gl.generate_mipmap(Gl::TEXTURE_2D);
        Some(texture)
    }

    fn bind(&self, map: &ColourMap) {
        let [across, down] = map.repeats.map(|repeats| if repeats { Gl::REPEAT } else { Gl::CLAMP_TO_EDGE });
        let settings = [
            (Gl::TEXTURE_WRAP_S, across),
            (Gl::TEXTURE_WRAP_T, down),
            (Gl::TEXTURE_MAG_FILTER, if map.is_sharp { Gl::NEAREST } else { Gl::LINEAR }),
            (Gl::TEXTURE_MIN_FILTER, Gl::LINEAR_MIPMAP_LINEAR),
        ];
        self.0.bind_texture(Gl::TEXTURE_2D, Some(&self.1));
        for (name, value) in settings {
            self.0.tex_parameteri(Gl::TEXTURE_2D, name, value as i32);
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.0.delete_texture(Some(&self.1));
    }
}

impl Buffers {
    fn new(gl: &Gl) -> Option<Self> {
        let (layout, vertices) = (gl.create_vertex_array()?, gl.create_buffer()?);
        gl.bind_vertex_array(Some(&layout));
        gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&vertices));
        point::<Vertex>(gl, &Vertex::ATTRIBUTES, 0);
        for (attributes, divisor) in [(&Vertex::ATTRIBUTES[..], 0), (&Instance::ATTRIBUTES[..], 1)] {
            for attribute in attributes {
                gl.enable_vertex_attrib_array(attribute.shader_location);
                gl.vertex_attrib_divisor(attribute.shader_location, divisor);
            }
        }
        Some(Self { layout, vertices, indices: gl.create_buffer()? })
    }
}

impl Painted {
    /// Copies it to the context's own canvas, between edges in pixels from the lower left corner.
    pub fn show(&self, left: i32, bottom: i32, right: i32, top: i32) {
        let (gl, [width, height]) = (&self.gl, self.size);
        gl.bind_framebuffer(Gl::READ_FRAMEBUFFER, Some(&self.frame));
        gl.blit_framebuffer(0, 0, width, height, left, top, right, bottom, Gl::COLOR_BUFFER_BIT, Gl::LINEAR);
        gl.bind_framebuffer(Gl::READ_FRAMEBUFFER, None);
    }

    pub fn read(&self) -> Option<Pixels> {
        let (gl, [width, height]) = (&self.gl, self.size);
        let mut rgba = vec![0; 4 * width as usize * height as usize];
        gl.bind_framebuffer(Gl::READ_FRAMEBUFFER, Some(&self.frame));
        let outcome = gl.read_pixels_with_opt_u8_array(
            0,
            0,
            width,
            height,
            Gl::RGBA,
            Gl::UNSIGNED_BYTE,
            Some(&mut rgba),
        );
        gl.bind_framebuffer(Gl::READ_FRAMEBUFFER, None);
        outcome.ok().map(|()| Pixels { width: width as u32, rgba })
    }
}

fn fill(gl: &Gl, target: u32, buffer: &WebGlBuffer, bytes: &[u8]) {
    gl.bind_buffer(target, Some(buffer));
    gl.buffer_data_with_u8_array(target, bytes, Gl::DYNAMIC_DRAW);
}

/// Has attributes read from the bound buffer of `T`s, from one of them on.
fn point<T>(gl: &Gl, attributes: &[VertexAttribute], first: u32) {
    let stride = size_of::<T>() as i32;
    for attribute in attributes {
        let is_colour = attribute.format == VertexFormat::Unorm8x4;
        let (count, kind) =
            if is_colour { (4, Gl::UNSIGNED_BYTE) } else { (attribute.format.size() as i32 / 4, Gl::FLOAT) };
        let offset = first as i32 * stride + attribute.offset as i32;
        gl.vertex_attrib_pointer_with_i32(attribute.shader_location, count, kind, is_colour, stride, offset);
    }
}
