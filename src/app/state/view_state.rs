//! How the program is being looked at, as plain data for a link, and back again.

use super::{Document, Origin, State};
use crate::analysis::{Hierarchy, Scene};
use crate::app::Switch;
use crate::program::Source;
use crate::render::Viewpoint;
use crate::runtime::InputLog;
use crate::workbook::kept::{Camera, Comparison, ItemAt, ViewState};

const MAX_SLIDERS: usize = 64;

impl State {
    pub fn view_state(&self) -> ViewState {
        let added = self.live.session.iter().flat_map(|session| session.added_joints());
        let mut sliders: Vec<u32> =
            added.filter_map(|joint| joint.name.split(['@', '.', ':']).nth(1)?.parse().ok()).collect();
        sliders.dedup();
        let Viewpoint { pan, zoom, orbit, perspective } = self.viewpoint;
        ViewState {
            pose: self.pose.clone(),
            sliders,
            time: self.clock.time,
            step: self.stepper.step,
            selected: self.focus.item,
            base: self.focus.base,
            selected_at: self.focus.item.map(|item| by_step(self.scene().hierarchy(), item)),
            base_at: self.focus.base.map(|item| by_step(self.scene().hierarchy(), item)),
            camera: Some(Camera { pan: pan.into(), zoom, orbit: orbit.into(), perspective }),
            through: self.through.clone(),
            compare: self.compared.as_ref().map(|compared| Comparison {
                name: compared.document.name.clone(),
                text: compared.document.source.text().to_owned(),
                ghost: self.is_on(Switch::ComparedAsGhost),
            }),
        }
    }

    /// The view may come from anywhere, so whatever does not fit the program is left out.
    pub(super) fn restore(&mut self, source: Source, origin: Origin, view: ViewState) {
        let original = self.workbook.figure(source.name()).ok().filter(|_| origin == Origin::Figure);
        let document = Document::new(original.unwrap_or(&source).clone(), origin).with_text(source);
        (self.pose, self.clock.time, self.clock.playing) = (view.pose, view.time.clamp(0.0, 1e6), false);
        self.switch_to(document, InputLog::default());
        if let Some(Comparison { name, text, ghost }) = view.compare {
            super::set_member(&mut self.switches, Switch::ComparedAsGhost, ghost);
            self.compare(name, &text);
        }
        self.through = view.through;
        view.sliders.into_iter().take(MAX_SLIDERS).for_each(|row| drop(self.add_slider(row)));

        let ViewState { step, selected, selected_at, base, base_at, .. } = view;
        let point_out = move |state: &mut Self| {
            let scene = state.scene().clone();
            state.stepper.seek(&scene, step);
            state.focus.select(&scene, find(&scene, selected_at, selected));
            if state.focus.item.is_some() {
                state.focus.base = find(&scene, base_at, base);
            }
            Ok(())
        };
        self.on_arrival(point_out).ok();
        if let Some(Camera { pan, zoom, orbit, perspective }) = view.camera {
            let pan = pan.map(|points| points.clamp(-1e6, 1e6)).into();
            self.viewpoint =
                Viewpoint { pan, zoom: zoom.clamp(0.02, 200.0), orbit: orbit.into(), perspective };
        }
    }
}

fn by_step(hierarchy: &Hierarchy, item: usize) -> ItemAt {
    let step = hierarchy.items[item].step;
    ItemAt { step, nth: hierarchy.items[..item].iter().filter(|other| other.step == step).count() }
}

fn find(scene: &Scene, at: Option<ItemAt>, index: Option<usize>) -> Option<usize> {
    let Some(ItemAt { step, nth }) = at else {
        return index.filter(|&index| index < scene.hierarchy().items.len());
    };
    let items = &scene.hierarchy().items;
    (0..items.len()).filter(|&item| items[item].step == step).nth(nth)
}
