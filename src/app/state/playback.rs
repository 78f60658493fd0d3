//! The clock, the user's input, and replays that take more than one slice to reach their time.

use super::{Live, State};
use crate::runtime::{Input, Session, Work};

/// What a whole program may do between two repaints.
const SLICE: Work = 500_000;

/// What is left to do once a replay has reached its time.
pub(super) type Arrival = Box<dyn FnOnce(&mut State) -> Result<(), String>>;

impl State {
    /// The time that a replay has reached, while that is short of the clock's.
    pub fn replay(&self) -> Option<f64> {
        let sessions = self.lives().filter_map(|live| live.session.as_ref());
        let behind = sessions.filter(|session| session.is_behind(self.clock.time));
        behind.filter_map(Session::time_reached).reduce(f64::min)
    }

    /// Carries a replay on for some slices at most, for a caller that cannot wait for repaints.
    pub fn finish_replay(&mut self, slices: usize) {
        for _ in 0..slices {
            if self.replay().is_none() {
                return;
            }
            self.advance_clock(0.0);
        }
    }

    pub(super) fn on_arrival(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), String> + 'static,
    ) -> Result<(), String> {
        if self.replay().is_none() {
            return work(self);
        }
        self.arrival = Some(Box::new(work));
        Ok(())
    }

    pub(super) fn advance_clock(&mut self, seconds: f64) {
        if self.replay().is_some() {
            self.redraw_within(SLICE);
            if self.replay().is_none()
                && let Some(arrival) = self.arrival.take()
                && let Err(why) = arrival(self)
            {
                self.notice = Some(why);
            }
        } else if self.clock.playing && self.is_moving() {
            self.clock.time += seconds * self.clock.speed;
            self.redraw_within(SLICE);
            self.wait_for_program();
        }
    }

    pub(super) fn set_time(&mut self, time: f64) {
        (self.clock.time, self.clock.playing, self.arrival) = (time, false, None);
        self.redraw();
    }

    /// Sets the clock back to where the program is, if that could not keep up.
    pub(super) fn wait_for_program(&mut self) {
        if let Some(session) = &self.live.session
            && session.is_behind(self.clock.time)
        {
            self.clock.time = session.time_reached().unwrap_or(0.0);
        }
    }

    /// A press starts a new future from here. The pointer's passing over does not, nor does it start the clock.
    pub(super) fn send(&mut self, input: Input) {
        let Some(tick) = self.live.session.as_ref().and_then(Session::ticks) else { return };
        let is_live = self.clock.playing && !self.inputs.has_any_after(tick);
        let is_stray = matches!(input, Input::Move { .. }) && !is_live;
        let is_far_behind =
            self.live.session.as_ref().is_some_and(|session| session.is_behind(self.clock.time));
        if is_stray || is_far_behind {
            return;
        }
        self.inputs.record(tick, input);
        self.sessions().filter(|session| session.ticks() > Some(tick)).for_each(Session::rewind);
        self.play();
    }

    pub(super) fn play(&mut self) {
        self.stepper.seek(&self.live.scene, None);
        self.clock.playing = true;
    }

    /// Forgets what was sent to the programs, and whatever was written to them on the way.
    pub(super) fn forget_input(&mut self) {
        self.inputs.clear();
        self.sessions().for_each(Session::rewind);
    }

    /// The program's, and that of the one that it is compared with.
    pub(super) fn sessions(&mut self) -> impl Iterator<Item = &mut Session> {
        let compared = self.compared.as_mut().and_then(|compared| compared.live.session.as_mut());
        self.live.session.iter_mut().chain(compared)
    }

    pub(super) fn lives(&self) -> impl Iterator<Item = &Live> {
        std::iter::once(&self.live).chain(self.compared.as_ref().map(|compared| &compared.live))
    }
}
