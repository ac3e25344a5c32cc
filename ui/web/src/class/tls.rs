//! HTTPS: with the teacher's certificate, or with the site's own, which a link then vouches for by its fingerprint.

use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use battleship_files::{Readers, write_whole};
use battleship_lang::{Text, text};
use battleship_store::STATE_FOLDER;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{
    CryptoProvider, WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature,
};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, ServerConfig,
    SignatureScheme,
};
use tokio_rustls::{TlsAcceptor, TlsConnector};

/// The certificate and its key.
const OWN_FILE: &str = "certificate.pem";

/// What others would call this machine in an address.
pub(super) fn host_of(address: SocketAddr) -> String {
    let on_the_network = || {
        let interfaces = if_addrs::get_if_addrs().ok()?;
        interfaces
            .iter()
            .find(|interface| !interface.is_loopback() && interface.ip().is_ipv4())
            .map(if_addrs::Interface::ip)
    };
    match if address.ip().is_unspecified() {
        on_the_network()
    } else {
        Some(address.ip())
    } {
        None => "localhost".into(),
        Some(IpAddr::V6(address)) => format!("[{address}]"),
        Some(address) => address.to_string(),
    }
}

#[allow(
    deprecated,
    reason = "the other provider has post-quantum key exchange, but is harder to build for Windows"
)]
fn provider() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

fn fingerprint(certificate: &CertificateDer) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(ring::digest::digest(&ring::digest::SHA256, certificate))
}

/// With the certificate's fingerprint.
pub(super) fn acceptor(certificate: &Path, key: &Path) -> Result<(TlsAcceptor, String), Text> {
    let unusable =
        |file: &Path, cause: &dyn ToString| text!("tls-unusable", file, cause = cause.to_string());
    let chain: Vec<CertificateDer> = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect)
        .map_err(|error| unusable(certificate, &error))?;
    let fingerprint = chain.first().map(fingerprint).unwrap_or_default();
    let key = PrivateKeyDer::from_pem_file(key).map_err(|error| unusable(key, &error))?;
    let config = ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
        .map_err(|error| unusable(certificate, &error))?;
    Ok((Arc::new(config).into(), fingerprint))
}

/// It is made once, so that the links stay good.
pub(super) fn own_certificate(class: &Path, host: &str) -> Result<(TlsAcceptor, String), Text> {
    let file = class.join(STATE_FOLDER).join(OWN_FILE);
    if !file.exists() {
        let names = [host.trim_matches(['[', ']']), "localhost"].map(String::from);
        let made = rcgen::generate_simple_self_signed(names)
            .map_err(|error| text!("tls-unusable", file, cause = error.to_string()))?;
        let both = made.cert.pem() + &made.signing_key.serialize_pem();
        write_whole(&file, both.as_bytes(), Readers::Owner)
            .map_err(|cause| text!("machine-path-failed", path = file, cause))?;
    }
    acceptor(&file, &file)
}

/// It trusts only the certificate with this `fingerprint`, or without one, those that the system trusts.
pub(super) fn connector(fingerprint: Option<&str>) -> TlsConnector {
    let builder = ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .expect("the provider has those versions");
    let builder = match fingerprint {
        Some(fingerprint) => {
            let algorithms = builder.crypto_provider().signature_verification_algorithms;
            builder
                .dangerous()
                .with_custom_certificate_verifier(Arc::new(Pinned {
                    fingerprint: fingerprint.into(),
                    algorithms,
                }))
        }
        None => {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
            builder.with_root_certificates(roots)
        }
    };
    Arc::new(builder.with_no_client_auth()).into()
}

#[derive(Debug)]
struct Pinned {
    fingerprint: String,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if fingerprint(own) == self.fingerprint {
            Ok(ServerCertVerified::assertion())
        } else {
            Err(CertificateError::UnknownIssuer.into())
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
