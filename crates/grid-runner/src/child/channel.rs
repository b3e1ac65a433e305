//! The socket over which a child replies. The puzzle keeps all three standard streams, so nothing
//! that it does with them can hold up a reply.

use std::ffi::{OsStr, OsString};
use std::io;

cfg_select! {
    unix => {
        use std::os::unix::net::UnixListener;
        pub use std::os::unix::net::UnixStream as Stream;

        /// Waits for one child to connect.
        pub struct Listener {
            pub socket: UnixListener,
            pub address: OsString,
            _folder: tempfile::TempDir,
        }

        pub fn listen() -> io::Result<Listener> {
            let listen_in = |parent: &std::path::Path| {
                let folder = tempfile::tempdir_in(parent)?;
                let path = std::path::absolute(folder.path().join("socket"))?;
                let socket = UnixListener::bind(&path)?;
                Ok(Listener { socket, address: path.into(), _folder: folder })
            };
            // A socket's path has room for only about a hundred bytes.
            listen_in(&std::env::temp_dir()).or_else(|_: io::Error| listen_in("/tmp".as_ref()))
        }

        pub fn connect(address: &OsStr) -> io::Result<Stream> {
            Stream::connect(address)
        }
    }
    _ => {
        use std::net::{Ipv4Addr, TcpListener};
        pub use std::net::TcpStream as Stream;

        /// Waits for one child to connect.
        pub struct Listener {
            pub socket: TcpListener,
            pub address: OsString,
        }

        pub fn listen() -> io::Result<Listener> {
            let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
            Ok(Listener { address: socket.local_addr()?.to_string().into(), socket })
        }

        pub fn connect(address: &OsStr) -> io::Result<Stream> {
            Stream::connect(&*address.to_string_lossy())
        }
    }
}
