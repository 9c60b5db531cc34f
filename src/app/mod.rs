pub fn run(_: crate::Preset) -> anyhow::Result<()> {
    Ok(())
}
