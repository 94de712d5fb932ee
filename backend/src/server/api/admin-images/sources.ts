// Checks a tag's image reference against its registry, and stores the credentials for it.
import { createHash } from 'node:crypto';
import type { Credentials } from '@slipway/shared/api/admin-images';
import { cleanReference, parseReference } from '@slipway/shared/image-reference';
import type { Catalog } from '../../../domain/catalog/catalog';
import { ImageStreams, type ImageStream } from '../../../domain/catalog/image-stream';
import {
  assemblePullSecret,
  basicAuth,
  credentialsFor,
  listPullSecrets,
  scopeOf,
} from '../../../domain/catalog/pull-secrets';
import type { SettingsSource } from '../../../domain/settings';
import type { KubeClient } from '../../../lib/kube/client';
import { Secrets } from '../../../lib/kube/kinds';
import { childMetadata } from '../../../lib/kube/ownership';
import { ImportError } from '../../../lib/registry/registry-session';
import { resolveDigest } from '../../../lib/registry/resolve-digest';
import { Problem } from '../../http/problem';

const ADVICE: Partial<Record<ImportError['reason'], string>> = {
  Forbidden: ' An admin can allow that registry in the settings.',
  Unauthorized: ' If the image is private, give credentials that may pull it.',
};

export interface Source {
  reference: string;
  /** The default name of a tag for this reference. */
  tag: string;
  /** New credentials to store. */
  auth?: string;
}

/** Throws a problem on the field `reference` unless the registry has the image. */
export async function checkSource(
  client: KubeClient,
  catalog: Catalog,
  settings: SettingsSource,
  request: { reference: string; insecure?: boolean; credentials?: Credentials },
): Promise<Source> {
  const reference = cleanReference(request.reference);
  const parsed = parseReference(reference);
  if ('error' in parsed)
    throw Problem.inField(400, 'reference', reference ? parsed.error : 'Paste the image’s reference.');

  const auth = request.credentials && basicAuth(request.credentials.username, request.credentials.password);
  const credentials = auth ?? credentialsFor(await listPullSecrets(client, catalog.namespace), reference);
  await resolveDigest(reference, {
    allowedRegistries: settings.current.allowedRegistries,
    insecure: request.insecure ?? false,
    credentials,
  }).catch((error: unknown) => {
    throw error instanceof ImportError
      ? Problem.inField(422, 'reference', error.message + (ADVICE[error.reason] ?? ''))
      : error;
  });
  return { reference, auth, tag: parsed.tag ?? parsed.digest?.split(':')[1]?.slice(0, 12) ?? 'latest' };
}

/** The Secret applies only to this repository, and is deleted with the stream. */
export async function saveCredentials(
  client: KubeClient,
  stream: ImageStream,
  { reference, auth }: Source,
): Promise<void> {
  if (!auth) return;
  const scope = scopeOf(reference);
  const name = `${stream.metadata.name}-pull-${createHash('sha256')
    .update(`${stream.metadata.uid ?? ''} ${scope}`)
    .digest('hex')
    .slice(0, 8)}`;
  await client.apply(
    Secrets,
    assemblePullSecret(childMetadata(ImageStreams, stream, name), { [scope]: auth }),
  );
}
