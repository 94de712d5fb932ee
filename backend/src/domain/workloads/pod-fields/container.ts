// Every field of a container. A field that is missing here is refused.
import { isDeepStrictEqual } from 'node:util';
import { boolean, integer, list, map, object, refused, scalar, text } from './rules';

export const amount = scalar('an amount', (value) => typeof value === 'string' || typeof value === 'number');
const port = scalar(
  'a port’s number or name',
  (value) => typeof value === 'string' || Number.isInteger(value),
);

/** The longest that a Pod may take to shut down. A longer time would let a Pod outlive a stop or a deadline. */
const MAX_GRACE_SECONDS = 600;
export const gracePeriod = refused(
  `lets the Pod run for more than ${MAX_GRACE_SECONDS} seconds after a stop`,
  (seconds) => Number(seconds) <= MAX_GRACE_SECONDS,
  integer,
);

const profile = refused('chooses a security profile', (value) =>
  isDeepStrictEqual(value, { type: 'RuntimeDefault' }),
);

/** The fields that the security contexts of a Pod and of a container both have. */
export const SECURITY_FIELDS = {
  runAsUser: integer,
  runAsGroup: integer,
  runAsNonRoot: boolean,
  seccompProfile: profile,
  appArmorProfile: profile,
  seLinuxOptions: refused('chooses a security profile'),
  windowsOptions: object({
    hostProcess: refused('gives access to the node'),
    gmsaCredentialSpec: refused('chooses an identity'),
    gmsaCredentialSpecName: refused('chooses an identity'),
    runAsUserName: text,
  }),
};

const securityContext = object({
  ...SECURITY_FIELDS,
  readOnlyRootFilesystem: boolean,
  privileged: refused('gives access to the node'),
  allowPrivilegeEscalation: refused('allows privilege escalation'),
  procMount: refused('unmasks /proc', (value) => value === 'Default'),
  capabilities: object({
    add: list(refused('adds a capability', (name) => name === 'NET_BIND_SERVICE', text)),
    drop: list(text),
  }),
});

const host = refused(
  'makes the node send requests to another address',
  (name) => name === 'localhost' || name === '127.0.0.1',
);
const HANDLERS = {
  exec: object({ command: list(text) }),
  httpGet: object({
    host,
    port,
    path: text,
    scheme: text,
    httpHeaders: list(object({ name: text, value: text })),
  }),
  tcpSocket: object({ host, port }),
};
const probe = object({
  ...HANDLERS,
  grpc: object({ port: integer, service: text }),
  initialDelaySeconds: integer,
  periodSeconds: integer,
  timeoutSeconds: integer,
  successThreshold: integer,
  failureThreshold: integer,
  terminationGracePeriodSeconds: gracePeriod,
});
const hook = object({ ...HANDLERS, sleep: object({ seconds: integer }) });

export const fieldRef = object({ apiVersion: text, fieldPath: text });
export const resourceFieldRef = object({ containerName: text, resource: text, divisor: amount });
const source = object({ name: text, optional: boolean });
const keyRef = object({ name: text, key: text, optional: boolean }, 'name', 'key');
const variable = object(
  {
    name: text,
    value: text,
    valueFrom: object({
      secretKeyRef: keyRef,
      configMapKeyRef: keyRef,
      fieldRef,
      resourceFieldRef,
      fileKeyRef: object({ volumeName: text, path: text, key: text, optional: boolean }),
    }),
  },
  'name',
);

export const container = object({
  name: text,
  image: text,
  imagePullPolicy: text,
  command: list(text),
  args: list(text),
  workingDir: text,
  env: list(variable),
  envFrom: list(object({ prefix: text, configMapRef: source, secretRef: source })),
  ports: list(
    object(
      {
        name: text,
        containerPort: integer,
        protocol: text,
        hostPort: refused('opens that port of the node'),
        hostIP: refused('opens a port of the node'),
      },
      'containerPort',
    ),
  ),
  resources: object({
    requests: map(amount),
    limits: map(amount),
    claims: refused('takes devices that no size counts'),
  }),
  resizePolicy: list(object({ resourceName: text, restartPolicy: text })),
  restartPolicy: text,
  restartPolicyRules: list(
    object({ action: text, exitCodes: object({ operator: text, values: list(integer) }) }),
  ),
  volumeMounts: list(
    object(
      {
        name: text,
        mountPath: text,
        subPath: text,
        subPathExpr: text,
        readOnly: boolean,
        recursiveReadOnly: text,
        // The API server allows `Bidirectional` only in a privileged container.
        mountPropagation: text,
      },
      'name',
      'mountPath',
    ),
  ),
  volumeDevices: list(object({ name: text, devicePath: text })),
  livenessProbe: probe,
  readinessProbe: probe,
  startupProbe: probe,
  lifecycle: object({ postStart: hook, preStop: hook, stopSignal: text }),
  terminationMessagePath: text,
  terminationMessagePolicy: text,
  securityContext,
  stdin: boolean,
  stdinOnce: boolean,
  tty: boolean,
});
