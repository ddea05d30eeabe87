import { readFileSync } from 'node:fs';
import tls from 'node:tls';

/** The system's store as one file: Debian's and Arch's, Fedora's, and openSUSE's. */
const LINUX_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
];

/** Node's own roots, the system's, and those in NODE_EXTRA_CA_CERTS, which not every Electron reads by itself. */
export function trustedCertificates(): string[] {
  const { NODE_EXTRA_CA_CERTS, SSL_CERT_FILE } = process.env;
  // Node lists the system's store from 22.15 on.
  const system =
    'getCACertificates' in tls
      ? tls.getCACertificates('system')
      : (SSL_CERT_FILE ? [SSL_CERT_FILE] : LINUX_BUNDLES).flatMap(readIfThere);
  return [...tls.rootCertificates, ...system, ...readIfThere(NODE_EXTRA_CA_CERTS)];
}

function readIfThere(path: string | undefined): string[] {
  try {
    return path ? [readFileSync(path, 'utf8')] : [];
  } catch {
    return [];
  }
}
