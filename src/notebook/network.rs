//! The five sockets, and the thread that serves them.

use std::os::unix::process::parent_id;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use bytes::Bytes;
use serde_json::{Value as Json, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use zeromq::{PubSocket, RepSocket, RouterSocket, Socket, SocketRecv, SocketSend, ZmqMessage};

use super::wire::{PROTOCOL_VERSION, Request, Wire};
use crate::error::{Error, Result};
use crate::interp::Stream;
use crate::{bail, ensure};

/// How long printed text waits, so that many small writes become one message.
pub const TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub enum Channel {
    Shell,
    Control,
    Stdin,
    Broadcast,
}

/// What is to be sent, in order. `None` in the queue closes the sockets.
pub struct Outbox {
    wire: Wire,
    queue: UnboundedSender<Option<(Channel, Vec<Bytes>)>>,
    /// The request that the interpreter is working on.
    pub current: Request,
    waiting: (Stream, String),
}

impl Outbox {
    fn post(&self, channel: Channel, parent: &Request, kind: &str, content: &Json) {
        _ = self
            .queue
            .send(Some((channel, self.wire.encode(parent, kind, content))));
    }

    /// Sends a message about the current request, after the text that came before it.
    pub fn send(&mut self, channel: Channel, kind: &str, content: &Json) {
        self.flush();
        self.post(channel, &self.current, kind, content);
    }

    pub fn print(&mut self, stream: Stream, text: &str) {
        if stream != self.waiting.0 {
            self.flush();
        }
        self.waiting.0 = stream;
        self.waiting.1 += text;
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.waiting.1);
        let name = if self.waiting.0 == Stream::Output {
            "stdout"
        } else {
            "stderr"
        };
        if !text.is_empty() {
            self.post(
                Channel::Broadcast,
                &self.current,
                "stream",
                &json!({"name": name, "text": text}),
            );
        }
    }
}

#[derive(Clone)]
pub struct SharedOutbox(Arc<Mutex<Outbox>>);

impl SharedOutbox {
    pub fn lock(&self) -> MutexGuard<'_, Outbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn kernel_info() -> Json {
    let version = env!("CARGO_PKG_VERSION");
    json!({
        "status": "ok",
        "protocol_version": PROTOCOL_VERSION,
        "implementation": "mini-octave",
        "implementation_version": version,
        "banner": format!("mini-octave {version}"),
        "language_info": {"name": "octave", "version": version, "mimetype": "text/x-octave", "file_extension": ".m"},
    })
}

struct Sockets {
    shell: RouterSocket,
    control: RouterSocket,
    stdin: RouterSocket,
    broadcast: PubSocket,
    heartbeat: RepSocket,
}

async fn bound<S: Socket>(connection: &Json, port: &str) -> Result<S> {
    let (Some(ip), Some(port)) = (connection["ip"].as_str(), connection[port].as_u64()) else {
        bail!("the connection file lacks \"ip\" or \"{port}\"");
    };
    let (mut socket, address) = (S::new(), format!("tcp://{ip}:{port}"));
    match socket.bind(&address).await {
        Ok(_) => Ok(socket),
        Err(cause) => bail!("cannot listen on {address}: {cause}"),
    }
}

impl Sockets {
    async fn bind(connection: &Json) -> Result<Sockets> {
        Ok(Sockets {
            shell: bound(connection, "shell_port").await?,
            control: bound(connection, "control_port").await?,
            stdin: bound(connection, "stdin_port").await?,
            broadcast: bound(connection, "iopub_port").await?,
            heartbeat: bound(connection, "hb_port").await?,
        })
    }

    async fn send(&mut self, channel: Channel, frames: Vec<Bytes>) {
        let Ok(message) = ZmqMessage::try_from(frames) else {
            return;
        };
        // A client may have gone, which is no reason to stop.
        _ = match channel {
            Channel::Shell => self.shell.send(message).await,
            Channel::Control => self.control.send(message).await,
            Channel::Stdin => self.stdin.send(message).await,
            Channel::Broadcast => self.broadcast.send(message).await,
        };
    }
}

struct Switchboard {
    wire: Wire,
    outbox: SharedOutbox,
    interrupt: Arc<AtomicBool>,
    /// Dropped to make the interpreter's thread stop.
    requests: Option<mpsc::Sender<Request>>,
    answers: mpsc::Sender<Request>,
}

impl Switchboard {
    fn stop(&mut self) {
        self.requests = None;
        self.interrupt.store(true, Ordering::Relaxed);
    }

    fn control(&mut self, request: &Request) {
        let reply = match request.kind() {
            "interrupt_request" => {
                self.interrupt.store(true, Ordering::Relaxed);
                json!({"status": "ok"})
            }
            "shutdown_request" => {
                json!({"status": "ok", "restart": request.content["restart"] == true})
            }
            "kernel_info_request" => kernel_info(),
            _ => return,
        };
        self.outbox
            .lock()
            .post(Channel::Control, request, &request.reply_kind(), &reply);
        if request.kind() == "shutdown_request" {
            self.stop();
        }
    }

    async fn run(
        mut self,
        mut sockets: Sockets,
        mut queue: UnboundedReceiver<Option<(Channel, Vec<Bytes>)>>,
    ) {
        let mut ticks = tokio::time::interval(TICK);
        // Jupyter sets this variable to ask that its kernels do not outlive it.
        let parent = std::env::var_os("JPY_PARENT_PID").map(|_| parent_id());
        let wire = self.wire.clone();
        let read = |message: ZmqMessage| wire.decode(&message.into_vec());
        loop {
            tokio::select! {
                Ok(message) = sockets.shell.recv() => if let (Some(request), Some(requests)) = (read(message), &self.requests) {
                    _ = requests.send(request);
                },
                Ok(message) = sockets.stdin.recv() => if let Some(answer) = read(message) {
                    _ = self.answers.send(answer);
                },
                Ok(message) = sockets.control.recv() => if let Some(request) = read(message) {
                    self.control(&request);
                },
                Ok(ping) = sockets.heartbeat.recv() => drop(sockets.heartbeat.send(ping).await),
                next = queue.recv() => match next.flatten() {
                    Some((channel, frames)) => sockets.send(channel, frames).await,
                    None => break,
                },
                _ = ticks.tick() => {
                    self.outbox.lock().flush();
                    if parent.is_some_and(|parent| parent != parent_id()) {
                        self.stop();
                    }
                }
            }
        }
        // The sockets write in the background.
        tokio::time::sleep(TICK).await;
    }
}

/// The interpreter's side of the network thread. Dropping it sends what is left, and closes.
pub struct Network {
    pub outbox: SharedOutbox,
    pub requests: mpsc::Receiver<Request>,
    thread: Option<JoinHandle<()>>,
}

fn read_connection(file: &Path) -> Result<Json> {
    let unreadable = |cause: &dyn std::error::Error| {
        Error::new(format!("cannot read {}: {cause}", file.display()))
    };
    let text = std::fs::read(file).map_err(|cause| unreadable(&cause))?;
    let connection: Json = serde_json::from_slice(&text).map_err(|cause| unreadable(&cause))?;
    for (setting, supported) in [("transport", "tcp"), ("signature_scheme", "hmac-sha256")] {
        ensure!(
            connection[setting] == supported,
            "the connection file's {setting} must be \"{supported}\""
        );
    }
    Ok(connection)
}

impl Network {
    /// Listens where the connection file says. Replies to `input` go to `answers`.
    pub fn start(
        file: &Path,
        interrupt: Arc<AtomicBool>,
        answers: mpsc::Sender<Request>,
    ) -> Result<Network> {
        let connection = read_connection(file)?;
        let Some(wire) = connection["key"].as_str().map(Wire::new) else {
            bail!("the connection file lacks \"key\"");
        };
        let failed = |cause| Error::new(format!("cannot start the kernel: {cause}"));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(failed)?;
        let sockets = runtime.block_on(Sockets::bind(&connection))?;
        let ((queue, outgoing), (incoming, requests)) = (unbounded_channel(), mpsc::channel());
        let outbox = SharedOutbox(Arc::new(Mutex::new(Outbox {
            wire: wire.clone(),
            queue,
            current: Request::default(),
            waiting: (Stream::Output, String::new()),
        })));
        let switchboard = Switchboard {
            wire,
            outbox: outbox.clone(),
            interrupt,
            requests: Some(incoming),
            answers,
        };
        let thread = std::thread::Builder::new()
            .spawn(move || runtime.block_on(switchboard.run(sockets, outgoing)));
        Ok(Network {
            outbox,
            requests,
            thread: Some(thread.map_err(failed)?),
        })
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        _ = self.outbox.lock().queue.send(None);
        _ = self.thread.take().map(JoinHandle::join);
    }
}
