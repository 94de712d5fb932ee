// Builders for the built-in Kubernetes objects that tests create.
const RBAC = 'rbac.authorization.k8s.io';

export const roleBinding = (namespace, name, roleName, users, roleKind = 'ClusterRole') => ({
  apiVersion: `${RBAC}/v1`,
  kind: 'RoleBinding',
  metadata: { namespace, name },
  roleRef: { apiGroup: RBAC, kind: roleKind, name: roleName },
  subjects: users.map((user) => ({ apiGroup: RBAC, kind: 'User', name: user })),
});

export const role = (namespace, name, ...rules) => ({
  apiVersion: `${RBAC}/v1`,
  kind: 'Role',
  metadata: { namespace, name },
  rules,
});

const coreObject = (kind, namespace, name, fields) => ({
  apiVersion: 'v1',
  kind,
  metadata: { namespace, name },
  ...fields,
});

export const secret = (namespace, name, stringData) => coreObject('Secret', namespace, name, { stringData });

export const configMap = (namespace, name, data) => coreObject('ConfigMap', namespace, name, { data });

export const resourceQuota = (namespace, name, hard) =>
  coreObject('ResourceQuota', namespace, name, { spec: { hard } });
