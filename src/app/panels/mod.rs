//! A file for each panel.

mod chain;
mod code;
mod factor;
mod hierarchy;
mod joints;
mod picture;
mod stack;
mod timeline;
mod working;

pub use chain::show as chain;
pub use code::{CodeView, Marks};
pub use hierarchy::HierarchyView;
pub use joints::{height as joints_height, show as joints};
pub use picture::PictureView;
pub use stack::{StackPanel, height as stack_height};
pub use timeline::{Lanes, height as timeline_height, show as timeline};

use egui::{Rect, Response, Ui};

use super::theme::Palette;
use super::{Command, Handle, Hover, Pane, State, Switch, widgets};
use crate::analysis::Subject;
use crate::edit::Intent;

/// What a panel is given: the state to read, and somewhere to put its commands.
pub struct Cx<'a> {
    pub state: &'a State,
    pub palette: &'static Palette,
    /// The one that is being shown.
    pub pane: Pane,
    pub commands: Vec<Command>,
    /// What the pointer is over in this pass.
    pub hover: Hover,
}

impl Cx<'_> {
    fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    fn card(&mut self, ui: &mut Ui, rect: Rect, title: &str) -> widgets::Card {
        let mut card = widgets::card(ui, rect, title);
        self.fill_button(&mut card.header, title);
        card
    }

    fn fill_button(&mut self, ui: &mut Ui, title: &str) {
        let is_filled = self.state.filled.is_some();
        let label =
            if is_filled { "Show all the panels".into() } else { format!("Fill the window with {title}") };
        if !self.state.is_on(Switch::PictureAlone) {
            let button = widgets::corners_button(ui, &label, is_filled).on_hover_text(&label);
            self.on_click(button, Command::Fill((!is_filled).then_some(self.pane)));
        }
    }

    fn on_click(&mut self, response: Response, command: Command) {
        if response.clicked() {
            self.send(command);
        }
    }

    /// Pointing at a control shows an edit's ghost, and a click makes the edit. A pointer that rests where it has
    /// just made one proposes no other.
    fn offer(&mut self, response: &Response, intent: Intent) {
        let (id, pointer) = (egui::Id::unique("edited at"), response.ctx.pointer_latest_pos());
        if response.clicked() {
            response.ctx.data_mut(|data| data.insert_temp(id, pointer));
            self.send(Command::Handle(Handle::Make(intent)));
        } else if response.has_focus()
            || (response.hovered() && response.ctx.data(|data| data.get_temp(id)) != Some(pointer))
        {
            self.hover.intent = Some(intent);
        }
    }

    fn point_at(&mut self, subject: Subject) {
        self.hover.subject = Some(subject);
    }

    fn switch_item(&mut self, ui: &mut Ui, label: &str, switch: Switch) {
        let on = self.state.is_on(switch);
        self.on_click(widgets::menu_item(ui, label, on), Command::SetOption(switch, !on));
    }

    /// Two tabs: one for the switch off, and one for it on.
    fn switch_tabs(&mut self, ui: &mut Ui, [off, on]: [&str; 2], switch: Switch) {
        let chosen = widgets::tabs(ui, self.state.is_on(switch), &[(off, false), (on, true)]);
        self.commands.extend(chosen.map(|on| Command::SetOption(switch, on)));
    }

    /// A menu of speeds, each shown with a suffix.
    fn speed_menu(
        &mut self,
        ui: &mut Ui,
        speed: f64,
        speeds: &[f64],
        suffix: &str,
        command: fn(f64) -> Command,
    ) {
        widgets::menu(ui, &format!("{speed}{suffix}"), |ui| {
            for &choice in speeds {
                if widgets::menu_choice(ui, &format!("{choice}{suffix}"), choice == speed) {
                    self.send(command(choice));
                }
            }
        });
    }
}
