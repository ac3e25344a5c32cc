//! HTTPS: with the teacher's certificate, or with the site's own, which a link then vouches for by its fingerprint.

use std::path::Path;
use std::sync::Arc;

use battleship_files::{Readers, write_whole};
use battleship_lang::{Text, text};
use battleship_site_client::{crypto_provider, fingerprint};
use battleship_store::STATE_FOLDER;
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

/// The certificate and its key.
const OWN_FILE: &str = "certificate.pem";

/// Also returns the certificate's fingerprint.
pub(super) fn acceptor(certificate: &Path, key: &Path) -> Result<(TlsAcceptor, String), Text> {
    let unusable =
        |file: &Path, cause: &dyn ToString| text!("tls-unusable", file, cause = cause.to_string());
    let chain: Vec<CertificateDer> = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect)
        .map_err(|error| unusable(certificate, &error))?;
    let fingerprint = chain.first().map(fingerprint).unwrap_or_default();
    let key = PrivateKeyDer::from_pem_file(key).map_err(|error| unusable(key, &error))?;
    let config = ServerConfig::builder_with_provider(crypto_provider())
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
