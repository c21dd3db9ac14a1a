//! Hot reload: a wizard game follows its mods' files as they are saved.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use gehennom_content::{Content, ContentError};
use gehennom_store::mods::Watch;

use super::prelude::*;

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_files.in_set(Frame::Play));
}

/// Where the watching thread leaves what it has loaded. It stops when this is dropped.
type Letterbox = Arc<Mutex<Option<Result<Arc<Content>, ContentError>>>>;

fn follow_files(
    mut commands: Commands,
    session: Option<ResMut<Session>>,
    library: Res<Library>,
    proxy: Res<EventLoopProxyWrapper>,
    mut letterbox: Local<Option<Letterbox>>,
) {
    let Some(mut session) = session else { return *letterbox = None };
    if session.is_added() {
        *letterbox = Watch::of(session.game(), &library.home).map(|mut watch| {
            let (own, proxy) = (Letterbox::default(), (**proxy).clone());
            let theirs = Arc::downgrade(&own);
            std::thread::spawn(move || {
                while let Some(letterbox) = theirs.upgrade() {
                    if let Some((loaded, mut slot)) =
                        watch.poll().and_then(|loaded| Some((loaded, letterbox.lock().ok()?)))
                    {
                        *slot = Some(loaded);
                        _ = proxy.send_event(WinitUserEvent::WakeUp);
                    }
                    drop(letterbox);
                    std::thread::sleep(BETWEEN_LOOKS);
                }
            });
            own
        });
    }
    let Some(loaded) = letterbox.as_ref().and_then(|letterbox| letterbox.lock().ok()?.take()) else { return };
    let was_asking = session.view().question.is_some();
    session.reload(loaded);
    if was_asking {
        commands.trigger(Intent::Back);
    }
}
