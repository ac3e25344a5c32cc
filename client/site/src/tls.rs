//! HTTPS for `ureq`, whose own cannot trust a certificate by its fingerprint.

use std::fmt;
use std::io::{self, Read, Write};

use rustls::pki_types::ServerName;
use rustls::{ClientConnection, StreamOwned};
use ureq::Error;
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, LazyBuffers, NextTimeout, Transport, TransportAdapter,
};

use crate::certificates::client_config;
use crate::link::{Link, host_of};

/// Encrypts the connection that `ureq` has made, directly or through a proxy.
#[derive(Debug)]
pub(crate) struct TlsConnector(pub(crate) Link);

impl Connector<Box<dyn Transport>> for TlsConnector {
    type Out = Box<dyn Transport>;

    fn connect(
        &self,
        details: &ConnectionDetails,
        plain: Option<Self::Out>,
    ) -> Result<Option<Self::Out>, Error> {
        let plain = match plain {
            Some(plain) if details.needs_tls() => plain,
            other => return Ok(other),
        };
        let host = host_of(details.uri);
        // A proxy that is reached by HTTPS comes through here too, and the link does not vouch for it.
        let fingerprint = self
            .0
            .fingerprint
            .as_deref()
            .filter(|_| host == self.0.host);
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        let session =
            ClientConnection::new(client_config(fingerprint), name).map_err(io::Error::other)?;
        let mut encrypted = Encrypted {
            stream: StreamOwned::new(
                session,
                TransportAdapter::new(plain, details.current_time.clone()),
            ),
            plaintext: LazyBuffers::new(
                details.config.input_buffer_size(),
                details.config.output_buffer_size(),
            ),
        };
        // Flushing does the handshake, which then counts as part of connecting.
        encrypted.stream.sock.set_timeout(details.timeout);
        encrypted.stream.flush()?;
        Ok(Some(Box::new(encrypted)))
    }
}

struct Encrypted {
    stream: StreamOwned<ClientConnection, TransportAdapter>,
    plaintext: LazyBuffers,
}

impl Transport for Encrypted {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.plaintext
    }

    fn transmit_output(&mut self, count: usize, timeout: NextTimeout) -> Result<(), Error> {
        self.stream.sock.set_timeout(timeout);
        self.stream.write_all(&self.plaintext.output()[..count])?;
        Ok(self.stream.flush()?)
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        self.stream.sock.set_timeout(timeout);
        let count = self.stream.read(self.plaintext.input_append_buf())?;
        self.plaintext.input_appended(count);
        Ok(count != 0)
    }

    fn is_open(&mut self) -> bool {
        self.stream.sock.get_mut().is_open()
    }

    fn is_tls(&self) -> bool {
        true
    }
}

impl fmt::Debug for Encrypted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Encrypted").finish_non_exhaustive()
    }
}
