//! The rows that the gallery has for a project: its name, its commands and its colours.

use egui::{Id, Rect, Role, Sense, Ui, vec2};
use spritz_files::file_name;

use crate::app::command::Command;
use crate::app::desktop::project::OpenProject;
use crate::app::panels::commands::{Commands, ProjectRequest, Request};
use crate::app::theme;
use crate::app::widgets::buttons::icon_button_at;
use crate::app::widgets::color::color_field;
use crate::app::widgets::row::{cut_left, cut_right, strip};
use crate::app::widgets::{area, paint_label};
use crate::project::Project;

pub fn heading(
    ui: &mut Ui,
    OpenProject { project, build, .. }: &OpenProject,
    commands: &mut Commands,
) {
    let mut rect = strip(ui, theme::ROW);
    button(ui, cut_right(&mut rect), Command::Build, build.is_running().then_some(true), commands);
    button(ui, cut_right(&mut rect), Command::AddToProject, None, commands);
    let name = file_name(&project.folder);
    paint_label(ui.painter(), rect.shrink2(vec2(3.0, 0.0)), &name, theme::strong(), theme::TEXT);
    area(ui, rect, Id::unique("project"), Sense::hover(), Role::Label, &name)
        .on_hover_text(project.file().display().to_string());
}

pub fn colors(ui: &mut Ui, project: &Project, commands: &mut Commands) {
    let mut rect = caption(ui, "Colours");
    button(ui, cut_right(&mut rect), Command::AddColor, None, commands);
    for (index, (name, color)) in project.colors.named.iter().enumerate() {
        let (mut rect, mut edited, label) = (strip(ui, theme::ROW), *color, format!("${name}"));
        paint_label(
            ui.painter(),
            cut_left(&mut rect, 124.0).shrink2(vec2(3.0, 0.0)),
            &label,
            theme::body(),
            theme::TEXT,
        );
        color_field(ui, rect, Id::unique(("project colour", name)), &label, &mut edited);
        if edited != *color {
            commands.request(Request::Project(ProjectRequest::SetColor(index, edited)));
        }
    }
}

/// Starts a section, and returns its row.
fn caption(ui: &mut Ui, text: &str) -> Rect {
    let rect = strip(ui, theme::ROW);
    paint_label(ui.painter(), rect.shrink2(vec2(3.0, 0.0)), text, theme::small(), theme::FAINT);
    rect
}

fn button(ui: &mut Ui, rect: Rect, command: Command, is_on: Option<bool>, commands: &mut Commands) {
    let name = format!("Gallery: {}", command.label());
    let help = format!("{}  {}", command.label(), command.shortcut_text(ui.ctx()));
    if icon_button_at(ui, rect, Id::unique(&name), command.icon(), &name, is_on)
        .on_hover_text(help.trim_end())
        .clicked()
    {
        commands.run(command);
    }
}
