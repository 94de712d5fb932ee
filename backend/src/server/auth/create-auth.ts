import { ImageStreams } from '../../domain/catalog/image-stream';
import type { Cluster } from '../../domain/watch-cluster';
import { Authenticator } from './authenticator';
import { Authorizer, type Permission } from './authorizer';
import { BindingIndex } from './binding-index';
import type { JwtCipher } from './jwt-cipher';
import { Sessions } from './sessions';
import type { SignInOptions } from './sign-in-options';

export interface Auth {
  sessions: Sessions;
  authenticator: Authenticator;
  authorizer: Authorizer;
  bindings: BindingIndex;
  /** Whoever has this permission is an admin of Slipway. */
  adminPermission: Permission;
}

export function createAuth(
  { client, cache, namespace, timings }: Cluster,
  signIn: SignInOptions,
  cipher: JwtCipher,
): Auth {
  const sessions = new Sessions(client, cache, namespace, cipher, signIn.sessionSeconds);
  const authorizer = new Authorizer(client, timings);
  return {
    sessions,
    authenticator: new Authenticator(client, sessions, signIn, timings),
    authorizer,
    bindings: new BindingIndex(cache, authorizer),
    adminPermission: { verb: 'update', kind: ImageStreams, namespace },
  };
}
