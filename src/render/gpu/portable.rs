//! Carries out a plan with wgpu.

use wgpu::util::DeviceExt;

use super::batch::{Geometry, Instance, Vertex};
use super::maps::Maps;
use super::plan::{CAMERA_BYTES, Call, Planner, SAMPLES};
use super::{Readback, readback};
use crate::render::{Picture, View};

const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth24Plus;

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    solid: wgpu::RenderPipeline,
    see_through: wgpu::RenderPipeline,
    camera: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    maps: Maps,
    targets: Option<Targets>,
    planner: Planner,
    geometries: [Option<Buffers>; 2],
    /// Written over for each picture.
    instances: Option<wgpu::Buffer>,
}

struct Targets {
    size: [u32; 2],
    sampled: wgpu::TextureView,
    depth: wgpu::TextureView,
    resolved: wgpu::TextureView,
}

struct Buffers {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl Renderer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let camera = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("camera"),
            size: CAMERA_BYTES as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let bindings = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: uniform,
                count: None,
            }],
        });
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &bindings,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() }],
        });
        let maps = Maps::new(device, queue);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&bindings), Some(&maps.layout)],
            immediate_size: 0,
        });
        let shader = device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        Self {
            device: device.clone(),
            queue: queue.clone(),
            solid: pipeline(device, &layout, &shader, true),
            see_through: pipeline(device, &layout, &shader, false),
            camera,
            bind_group,
            maps,
            targets: None,
            planner: Planner::default(),
            geometries: [None, None],
            instances: None,
        }
    }

    /// Returns commands to submit, and the texture that they paint. That is gamma-encoded, and stays
    /// the same while its size does.
    pub fn encode(
        &mut self,
        picture: &Picture,
        view: &View,
        pixels_per_point: f64,
    ) -> (wgpu::CommandBuffer, wgpu::TextureView) {
        let largest = self.device.limits().max_texture_dimension_2d;
        let plan = self.planner.plan(picture, view, pixels_per_point, largest);
        let kept = self.targets.take().filter(|targets| targets.size == plan.size);
        let targets = kept.unwrap_or_else(|| self.create_targets(plan.size));
        for (place, geometry) in plan.geometries.iter().enumerate() {
            if let Some(geometry) = geometry {
                self.geometries[place] = Some(self.upload(geometry));
            }
        }
        let instances = self.write_instances(&plan.calls);
        self.queue.write_buffer(&self.camera, 0, bytemuck::cast_slice(&plan.camera));

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = begin_pass(&mut encoder, &targets, plan.paper);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.set_vertex_buffer(1, instances.slice(..));
        let mut end = 0;
        for call in plan.calls {
            let first = end;
            end += call.instances.len() as u32;
            let Some(buffers) = &self.geometries[call.geometry] else { continue };
            pass.set_pipeline(if call.writes_depth { &self.solid } else { &self.see_through });
            pass.set_bind_group(1, &self.maps.bind_group(call.colour_map.as_ref()), &[]);
            pass.set_vertex_buffer(0, buffers.vertices.slice(..));
            pass.set_index_buffer(buffers.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(call.indices, 0, first..end);
        }
        drop(pass);
        (encoder.finish(), self.targets.insert(targets).resolved.clone())
    }

    /// Paints a picture, and starts to bring it back.
    pub fn read(&mut self, picture: &Picture, view: &View, pixels_per_point: f64) -> Readback {
        let (commands, painted) = self.encode(picture, view, pixels_per_point);
        self.queue.submit([commands]);
        readback::start(&self.device, &self.queue, painted.texture())
    }

    fn write_instances(&mut self, calls: &[Call]) -> wgpu::Buffer {
        let count: usize = calls.iter().map(|call| call.instances.len()).sum();
        let size = ((count.max(1) * size_of::<Instance>()) as u64).next_power_of_two();
        let buffer = self.instances.take().filter(|buffer| buffer.size() == size).unwrap_or_else(|| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("instances"),
                size,
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let mut offset = 0;
        for bytes in calls.iter().map(|call| bytemuck::cast_slice(&call.instances)) {
            self.queue.write_buffer(&buffer, offset, bytes);
            offset += bytes.len() as u64;
        }
        self.instances.insert(buffer).clone()
    }

    fn buffer(&self, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    fn upload(&self, geometry: &Geometry) -> Buffers {
        Buffers {
            vertices: self.buffer(bytemuck::cast_slice(&geometry.vertices), wgpu::BufferUsages::VERTEX),
            indices: self.buffer(bytemuck::cast_slice(&geometry.indices), wgpu::BufferUsages::INDEX),
        }
    }

    fn create_targets(&self, size: [u32; 2]) -> Targets {
        let target = |format, sample_count, usage: wgpu::TextureUsages| {
            let texture = self.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("picture"),
                size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        Targets {
            size,
            sampled: target(COLOUR, SAMPLES, wgpu::TextureUsages::empty()),
            depth: target(DEPTH, SAMPLES, wgpu::TextureUsages::empty()),
            resolved: target(COLOUR, 1, wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_SRC),
        }
    }
}

fn begin_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    targets: &Targets,
    [r, g, b, a]: [f64; 4],
) -> wgpu::RenderPass<'e> {
    let store = wgpu::StoreOp::Discard;
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &targets.sampled,
            resolve_target: Some(&targets.resolved),
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store },
            depth_slice: None,
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &targets.depth,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    shader: &wgpu::ShaderModule,
    solid: bool,
) -> wgpu::RenderPipeline {
    let vertex = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &Vertex::ATTRIBUTES,
    };
    let instance = wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &Instance::ATTRIBUTES,
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("picture"),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module: shader,
            entry_point: None,
            buffers: &[Some(vertex), Some(instance)],
            compilation_options: Default::default(),
        },
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(solid),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module: shader,
            entry_point: None,
            targets: &[Some(wgpu::ColorTargetState {
                format: COLOUR,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
            compilation_options: Default::default(),
        }),
        multiview_mask: None,
        cache: None,
    })
}
