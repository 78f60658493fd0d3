//! Colour maps for wgpu. Each image is uploaded once.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;

use crate::render::texels::{self, PerImage};
use crate::trace::{ColourMap, Texels};

pub struct Maps {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub layout: wgpu::BindGroupLayout,
    textures: PerImage<wgpu::TextureView>,
    /// By whether each axis repeats, and whether it is sharp.
    samplers: FxHashMap<([bool; 2], bool), wgpu::Sampler>,
    white: wgpu::BindGroup,
}

impl Maps {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let entries = [(0, texture), (1, sampler)].map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        });
        let layout = device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let white = upload(device, queue, Rc::new(Texels::white()));
        Self {
            white: group(device, &layout, &white, &device.create_sampler(&Default::default())),
            device: device.clone(),
            queue: queue.clone(),
            layout,
            textures: PerImage::new(),
            samplers: FxHashMap::default(),
        }
    }

    /// White stands in for no map, and for one that is not yet decoded.
    pub fn bind_group(&mut self, map: Option<&ColourMap>) -> wgpu::BindGroup {
        let Self { device, queue, layout, textures, samplers, white } = self;
        let Some(map) = map else { return white.clone() };
        let Some(texture) = textures.get(&map.image, || Some(upload(device, queue, texels::of(&map.image)?)))
        else {
            return white.clone();
        };
        let sampler = samplers.entry((map.repeats, map.is_sharp)).or_insert_with(|| {
            let [address_mode_u, address_mode_v] = map
                .repeats
                .map(|it| if it { wgpu::AddressMode::Repeat } else { wgpu::AddressMode::ClampToEdge });
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter: if map.is_sharp { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        });
        group(device, layout, texture, sampler)
    }
}

fn upload(device: &wgpu::Device, queue: &wgpu::Queue, texels: Rc<Texels>) -> wgpu::TextureView {
    let size = wgpu::Extent3d { width: texels.width, height: texels.height, depth_or_array_layers: 1 };
    let levels = texels::mipmap(texels);
    let descriptor = wgpu::TextureDescriptor {
        label: Some("colour map"),
        size,
        mip_level_count: levels.len() as u32,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let bytes = levels.iter().map(|level| &level.rgba[..]).collect::<Vec<_>>().concat();
    let texture = device.create_texture_with_data(queue, &descriptor, Default::default(), &bytes);
    texture.create_view(&Default::default())
}

fn group(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    texture: &wgpu::TextureView,
    sampler: &wgpu::Sampler,
) -> wgpu::BindGroup {
    let entries = [
        wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(texture) },
        wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
    ];
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
