//! Finding a GPU, and saying what to install when there is none.

use std::time::Duration;

use anyhow::{Context, Result};

/// Long enough for the heaviest frame on a software adapter.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

const NO_ADAPTER: &str = "no graphics adapter was found. Install or update your GPU's driver \
    (Vulkan, Metal, DirectX 12 or OpenGL). On Debian and Ubuntu, `sudo apt install mesa-vulkan-drivers \
    libvulkan1` gives one even without a GPU. `spritz render` draws on the CPU by default, and \
    needs neither an adapter nor a display";

/// An open device.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the fastest adapter, without a window.
    pub fn headless() -> Result<Self> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::open(&wgpu::Instance::new(descriptor), None)
    }

    /// Opens the fastest adapter that can present to `surface`. If its driver fails, any other will do.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options));
        Self::of_adapter(adapter.ok().context(NO_ADAPTER)?).or_else(|error| {
            let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            let mut presenting = adapters
                .into_iter()
                .filter(|adapter| surface.is_none_or(|it| adapter.is_surface_supported(it)));
            presenting.find_map(|it| Self::of_adapter(it).ok()).ok_or(error)
        })
    }

    fn of_adapter(adapter: wgpu::Adapter) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        // On OpenGL 3.3 with compute shaders, as NVIDIA's is, wgpu 30 fails here in its checks of indirect draws.
        // Those must stay on: without them it opens the device, and then gives every shader the wrong textures.
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .with_context(|| {
                let wgpu::AdapterInfo { name, backend, .. } = adapter.get_info();
                match backend {
                    wgpu::Backend::Gl => {
                        format!("cannot draw with OpenGL on {name}; install its Vulkan driver")
                    }
                    _ => format!("cannot open the adapter {name}"),
                }
            })?;
        Ok(Self { adapter, device, queue })
    }

    /// The error for a window that no driver can present to.
    pub fn missing(cause: impl std::error::Error) -> anyhow::Error {
        anyhow::anyhow!("{NO_ADAPTER}\n({cause})")
    }

    /// The adapter's name and its back end.
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{}, {:?}", info.name, info.backend)
    }

    /// Whether the adapter is a software renderer, whose timings say little about a real GPU.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Waits for everything that has been submitted.
    pub fn wait(&self) -> Result<()> {
        let wait = wgpu::PollType::Wait { submission_index: None, timeout: Some(LONGEST_WAIT) };
        self.device.poll(wait).map(drop).context("the GPU did not finish")
    }

    /// A buffer that the GPU copies into and the CPU reads.
    pub fn readback_buffer(&self, bytes: u64) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: bytes,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        })
    }
}
